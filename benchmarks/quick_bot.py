"""A bot that does next to nothing, so that the referee is what is measured."""

import json
import random
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        random.seed(message["seed"])
        print('{"ready": true}', flush=True)
    elif message["type"] == "move":
        print(json.dumps({"move": random.choice(message["legal"])}), flush=True)
