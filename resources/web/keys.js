// The keys are those of the window. A board's own keys come from the server, with its commands.

import { clamp } from "./bounds.js";
import { byId } from "./dom.js";

/** @import { Camera } from "./camera.js" */

const PAN_PIXELS = 80;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} Each of these keys presses the button with that id. */
const BUTTONS = {
  Home: "first", PageUp: "back", PageDown: "forward", End: "last",
  H: "hint", M: "make-move", C: "continue", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out",
};
/** @type {Record<string, string>} The arrows step through a game in which one is not playing. */
const STEPS = { ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "first", ArrowDown: "last" };
/** @type {Record<string, number>} */
const PACE_STEPS = { "[": -1, "]": 1 };

/**
 * Does what a key does, and tells whether it does anything.
 * @param {KeyboardEvent} event
 * @param {Shown} shown
 * @param {Camera} camera
 * @param {Send} send This is for gestures.
 * @param {(place: number) => void} runCommand
 */
export function pressKey(event, { commands, status }, camera, send, runCommand) {
  const target = /** @type {Element} */ (event.target);
  if (event.altKey || event.metaKey || target.closest("dialog, select, input:not([type=checkbox])")) return false;
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const [arrow, shift] = [ARROWS[key], event.shiftKey];
  if (event.ctrlKey) {
    if (arrow) camera.pan([-arrow[0] * PAN_PIXELS, -arrow[1] * PAN_PIXELS]);
    return arrow !== undefined;
  }
  const isPlaying = status.actions.includes("resign") && status.is_latest;
  const place = commands.findIndex(({ keys, shown }) => shown && keys === (shift ? `Shift+${key}` : key));
  if (place >= 0) runCommand(place);
  else if (key in BUTTONS) byId(BUTTONS[key]).click();
  else if (key in PACE_STEPS) stepPace(PACE_STEPS[key]);
  else if (/^\d$/.test(key)) send({ do: "digit", digit: Number(key) });
  else if (arrow && !isPlaying) byId(STEPS[key]).click();
  else if (arrow) send({ do: "arrow", direction: arrow, shift });
  else if (["Enter", " "].includes(key) && !target.closest("button, a, input")) send({ do: "enter" });
  else return false;
  if (arrow) byId("board").focus(); // Enter is then the board's, and not that of a button pressed before.
  return true;
}

/** @param {number} step */
function stepPace(step) {
  const choice = /** @type {HTMLSelectElement} */ (byId("pace"));
  choice.selectedIndex = clamp(choice.selectedIndex + step, 0, choice.length - 1);
  choice.dispatchEvent(new Event("change"));
}
