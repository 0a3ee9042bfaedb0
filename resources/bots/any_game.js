// This bot plays all four games, with no library. Try it with: qtgames match GAME "cmd:node THIS_FILE" random
// It reads a JSON object from each line of its input, and writes one as a line of its output.

const say = (message) => process.stdout.write(JSON.stringify(message) + "\n");
let seat;

function choose({ legal, view, frame }) {
  if (legal) {
    // Play a capture if there is one, and otherwise any move.
    return { move: legal.find((move) => move.includes("x")) ?? legal[(frame * 7) % legal.length] };
  }
  // HQ lists no moves. An order is a piece's number, a heading and a speed. This order heads for an enemy.
  const own = view.pieces.find((piece) => piece.seat === seat);
  const enemy = view.pieces.find((piece) => piece.seat !== seat);
  if (!enemy) return { move: "pass" };
  const heading = (Math.atan2(enemy.x - own.x, enemy.y - own.y) * 180) / Math.PI;
  return { move: `${own.number} ${heading.toFixed(1)} ${own.desired}`, marks: [{ point: [enemy.x, enemy.y] }] };
}

process.stdin.setEncoding("utf8");
let unread = "";
process.stdin.on("data", (text) => {
  const lines = (unread + text).split("\n");
  unread = lines.pop();
  for (const message of lines.map((line) => JSON.parse(line))) {
    if (message.type === "start") {
      seat = message.seat;
      console.error(`Playing ${message.game} in seat ${seat}`); // Standard error is the log.
      say({ ready: true });
    } else if (message.type === "move") {
      say(choose(message));
    }
  }
});
