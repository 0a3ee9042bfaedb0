// Markup comes only from `game.parts`, which holds shapes. Names and comments only ever become textContent.
// An export is one file, so webpage.py puts each module that is imported here in front of this one.

import { clamp } from "../web/bounds.js";
import { byId, field } from "../web/dom.js";
import { between, place, shapes } from "../web/drawing.js";

/**
 * @type {{ parts: string[], looks: number[][], sprites: string[], sceneries: number[][], first: number,
 *   frames: [number, number[], string, string][], marks: [number, string, string][], continuous: boolean }}
 */
const game = JSON.parse(byId("game").textContent ?? "");
const last = game.frames.length - 1;
const AT_REST = [0, 0, 0, 1, 1];
let frame = -1;
let shownScenery = -1;
/** @type {Map<number, Pose>} */
let poses = new Map();
let timer = 0;
let glide = 0;

/**
 * @param {Element} layer
 * @param {number[]} indices
 */
function draw(layer, indices) {
  const sprites = indices.map((index) => {
    const [look, key, ...given] = game.sprites[index].split(" ").map(Number);
    const element = shapes(game.looks[look].map((at) => game.parts[at]).join(""));
    return { element, key, pose: AT_REST.map((usual, at) => given[at] ?? usual) };
  });
  layer.replaceChildren();
  for (const { element, pose } of sprites) place(layer.appendChild(element), pose);
  return sprites;
}

/**
 * @param {Map<number, Pose>} earlier
 * @param {ReturnType<typeof draw>} sprites
 * @param {number} milliseconds
 */
function glideFrom(earlier, sprites, milliseconds) {
  const moving = sprites.filter(({ key }) => earlier.has(key));
  const began = performance.now();
  (function step() {
    const share = Math.min((performance.now() - began) / milliseconds, 1);
    moving.forEach(({ element, key, pose }) => place(element, between(earlier.get(key) ?? pose, pose, share)));
    if (share < 1) glide = requestAnimationFrame(step);
  })();
}

const frameMilliseconds = () => (game.continuous ? 125 : 800) / Number(field("speed").value);

/** @param {number} wanted */
function show(wanted) {
  const next = clamp(wanted, 0, last);
  if (next === frame) return;
  const [scenery, indices, caption, comment] = game.frames[next];
  if (scenery !== shownScenery) draw(byId("scenery"), game.sceneries[(shownScenery = scenery)]);
  const sprites = draw(byId("sprites"), indices);
  cancelAnimationFrame(glide);
  if (Math.abs(next - frame) === 1) glideFrom(poses, sprites, timer && game.continuous ? frameMilliseconds() : 150);
  poses = new Map(sprites.filter(({ key }) => key).map(({ key, pose }) => [key, pose]));
  field("scrub").valueAsNumber = frame = next;
  byId("caption").textContent = caption;
  byId("comment").textContent = comment;
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(() => (frame < last ? show(frame + 1) : setPlaying(false)), frameMilliseconds()) : 0;
  byId("play").textContent = playing ? "Pause" : "Play";
}

/** @param {number} wanted */
function seek(wanted) {
  setPlaying(false);
  show(wanted);
}

/**
 * @param {number} at
 * @param {string} text
 * @param {string} colour
 */
function mark(at, text, colour) {
  const dot = byId("marks").appendChild(document.createElement("span"));
  dot.className = colour ? "" : "comment";
  dot.style.left = `${(100 * at) / Math.max(last, 1)}%`;
  dot.style.background = colour;
  dot.title = text;
  dot.onclick = () => seek(at);
}

/** @type {Record<string, () => void>} */
const commands = {
  first: () => seek(0),
  back: () => seek(frame - 1),
  forward: () => seek(frame + 1),
  last: () => seek(last),
  play: () => {
    if (!timer && frame === last) show(0);
    setPlaying(!timer);
  },
};
/** @type {Record<string, string>} */
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", " ": "play" };

Object.entries(commands).forEach(([id, command]) => (byId(id).onclick = command));
document.onkeydown = (event) => {
  if (keys[event.key] && event.target !== byId("speed") && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    commands[keys[event.key]]();
  }
};
field("scrub").max = String(last);
byId("scrub").oninput = () => seek(field("scrub").valueAsNumber);
byId("speed").onchange = () => setPlaying(timer !== 0);
game.marks.forEach(([at, colour, text]) => mark(at, text, colour));
game.frames.forEach(([, , , comment], at) => comment && mark(at, comment, ""));
show(game.first);
