"use strict";
// Markup comes only from `game.parts`, which holds shapes. Names and comments only ever become textContent.
const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);
const last = game.frames.length - 1;
const AT_REST = [0, 0, 0, 1, 1]; // x, y, angle, scale, opacity
let frame = -1;
let shownScenery = -1;
let poses = new Map();
let timer = null;
let glide = null;

function place(element, [x, y, angle, scale, opacity]) {
  element.setAttribute("transform", `translate(${x} ${y}) rotate(${angle}) scale(${scale})`);
  element.setAttribute("opacity", opacity);
}

function draw(layer, indices) {
  const sprites = indices.map((index) => {
    const [look, key, ...given] = game.sprites[index].split(" ").map(Number);
    return { look, key, pose: AT_REST.map((usual, at) => (at < given.length ? given[at] : usual)) };
  });
  layer.innerHTML = sprites.map(({ look }) => `<g>${game.looks[look].map((at) => game.parts[at]).join("")}</g>`).join("");
  sprites.forEach((sprite, at) => place((sprite.element = layer.children[at]), sprite.pose));
  return sprites;
}

function between(from, to, share) {
  const turn = ((((to[2] - from[2]) % 360) + 540) % 360) - 180;
  return from.map((start, at) => start + (at === 2 ? turn : to[at] - start) * share);
}

function glideFrom(earlier, sprites, milliseconds) {
  const moving = sprites.filter(({ key }) => earlier.has(key));
  const began = performance.now();
  (function step() {
    const share = Math.min((performance.now() - began) / milliseconds, 1);
    moving.forEach(({ element, key, pose }) => place(element, between(earlier.get(key), pose, share)));
    if (share < 1) glide = requestAnimationFrame(step);
  })();
}

const frameMilliseconds = () => (game.continuous ? 125 : 800) / Number(byId("speed").value);

function show(wanted) {
  const next = Math.min(Math.max(wanted, 0), last);
  if (next === frame) return;
  const [scenery, indices, caption, comment] = game.frames[next];
  if (scenery !== shownScenery) draw(byId("scenery"), game.sceneries[(shownScenery = scenery)]);
  const sprites = draw(byId("sprites"), indices);
  cancelAnimationFrame(glide);
  if (Math.abs(next - frame) === 1) glideFrom(poses, sprites, timer && game.continuous ? frameMilliseconds() : 150);
  poses = new Map(sprites.filter(({ key }) => key).map(({ key, pose }) => [key, pose]));
  byId("scrub").value = frame = next;
  byId("caption").textContent = caption;
  byId("comment").textContent = comment;
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(() => (frame < last ? show(frame + 1) : setPlaying(false)), frameMilliseconds()) : null;
  byId("play").textContent = playing ? "Pause" : "Play";
}

function seek(wanted) {
  setPlaying(false);
  show(wanted);
}

function mark(at, text, colour) {
  const dot = byId("marks").appendChild(document.createElement("span"));
  dot.className = colour ? "" : "comment";
  dot.style.left = `${(100 * at) / Math.max(last, 1)}%`;
  dot.style.background = colour;
  dot.title = text;
  dot.onclick = () => seek(at);
}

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
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", " ": "play" };

Object.entries(commands).forEach(([id, command]) => (byId(id).onclick = command));
document.onkeydown = (event) => {
  if (keys[event.key] && event.target !== byId("speed") && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    commands[keys[event.key]]();
  }
};
byId("scrub").max = last;
byId("scrub").oninput = (event) => seek(Number(event.target.value));
byId("speed").onchange = () => setPlaying(timer !== null);
game.marks.forEach(([at, colour, text]) => mark(at, text, colour));
game.frames.forEach(([, , , comment], at) => comment && mark(at, comment, ""));
show(game.first);
