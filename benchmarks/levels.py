"""How often `novice` beats `random`, with seats alternating."""

import json
import subprocess
import sys

from benchmarks.figures import report
from qtgames import games

if __name__ == "__main__":
    for name in games.NAMES:
        match = ["match", name, "novice", "random", "--games", "100", "--jobs", "2", "--nodes", "1", "--json"]
        tally = json.loads(
            subprocess.run([sys.executable, "-m", "qtgames", *match], capture_output=True, check=True).stdout
        )
        report(f"{games.about(name).title}: novice's wins in 100 games", tally["wins"][0], "%", least=80)
