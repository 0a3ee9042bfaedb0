// The set-up dialog makes a table, takes a seat at it and goes there.

import { call } from "./api.js";
import { byId, capitalised, dialog, field, make } from "./dom.js";
import { keepSeat, keptName, takeSeat } from "./kept_seats.js";
import { storage } from "./storage.js";

export const FRIEND = "person";
const OWN_FILE = "";
const FIRST_LEVEL = "novice";
const MOST_LETTERS = 10000;

/**
 * @param {Game} game
 * @param {string[]} levels
 * @param {string} opponent
 */
export function openSetup(game, levels, opponent = storage.level ?? FIRST_LEVEL) {
  const computers = levels.map((level) => new Option(`Computer: ${level}`, level));
  const sides = game.sides.map((side, seat) => new Option(side, String(seat)));
  const shipped = game.shipped.map(({ name, title }) => new Option(title, name));
  byId("setup-title").textContent = game.title;
  byId("opponent").replaceChildren(new Option("A friend, by link", FRIEND), ...computers);
  byId("side").replaceChildren(...sides, new Option("Either, by chance", "chance"));
  byId("content").replaceChildren(...shipped, new Option("From a file…", OWN_FILE));
  byId("content-noun").textContent = capitalised(game.content.noun);
  byId("options").replaceChildren(...game.options.map(optionField));
  byId("options-row").hidden = !game.options.length;
  byId("setup-problem").textContent = field("file").value = "";
  field("opponent").value = opponent;
  field("name").value = keptName();

  const form = /** @type {HTMLFormElement} */ (byId("setup").firstElementChild);
  form.onchange = () => showWhatApplies(game);
  form.onsubmit = (event) => {
    event.preventDefault();
    start(game);
  };
  byId("cancel").onclick = () => dialog("setup").close();
  showWhatApplies(game);
  dialog("setup").showModal();
  byId("start").focus({ preventScroll: true });
}

/** @param {Game["options"][number]} option */
function optionField({ name, label, help, default: usual }) {
  const id = `option-${name}`;
  if (typeof usual === "boolean") {
    const box = make("input", { id, type: "checkbox", checked: usual });
    return make("label", { className: "switch", title: help }, box, label);
  }
  const count = make("input", { id, type: "number", min: "0", value: String(usual), required: true });
  return make("label", { title: help }, `${label} (0 for none)`, count);
}

/** @param {Game} game */
function showWhatApplies(game) {
  field("file").required = field("content").value === OWN_FILE;
  byId("file-row").hidden = !field("file").required;
  byId("clock").hidden = field("clock").disabled = !field("has-clock").checked;
  byId("start").textContent = field("opponent").value === FRIEND ? "Get the link" : "Start";
  showDesignNote(game);
}

/**
 * A file that cannot be read has no note, and Start says what is wrong with it.
 * @param {Game} game
 */
async function showDesignNote(game) {
  const chosen = await content(game).catch(() => null);
  const { author, description } = game.shipped.find(({ name }) => name === chosen) ?? chosen ?? {};
  const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value.trim().slice(0, MOST_LETTERS) : "");
  const lines = [text(author) && `By ${text(author)}`, text(description)];
  byId("design-note").textContent = lines.filter(Boolean).join("\n");
}

/** @param {Game} game */
async function start(game) {
  const side = field("side").value;
  const opponent = field("opponent").value;
  const seat = side === "chance" ? Math.round(Math.random()) : Number(side);
  field("start").disabled = true;
  try {
    const players = seat ? [opponent, FRIEND] : [FRIEND, opponent];
    const body = { game: game.name, players, options: options(game), content: await content(game), clock: clock() };
    const { id, invites, links } = await call("api/tables", { body });
    await takeSeat(id, invites[seat], field("name").value);
    if (opponent === FRIEND) keepSeat(id, { friendsLink: links[1 - seat] });
    else storage.level = opponent;
    dialog("setup").close();
    location.assign(`tables/${id}`);
  } catch (error) {
    byId("setup-problem").textContent = /** @type {Error} */ (error).message;
  } finally {
    field("start").disabled = false;
  }
}

/** @param {Game} game */
function options(game) {
  const fields = game.options.map(({ name }) => /** @type {const} */ ([name, field(`option-${name}`)]));
  return Object.fromEntries(fields.map(([name, it]) => [name, it.type === "checkbox" ? it.checked : it.valueAsNumber]));
}

/** @param {Game} game */
async function content(game) {
  const file = field("file").files?.[0];
  if (field("content").value !== OWN_FILE || !file) return field("content").value;
  try {
    const design = JSON.parse(await file.text());
    // The server would take null or a string for a shipped design.
    if (!(design instanceof Object)) throw new Error("it does not hold a JSON object");
    return design;
  } catch (error) {
    const cause = /** @type {Error} */ (error).message;
    throw new Error(`${file.name} is not a ${game.content.noun} (${game.content.suffix}): ${cause}`, { cause: error });
  }
}

function clock() {
  if (!field("has-clock").checked) return undefined;
  return { seconds: 60 * field("minutes").valueAsNumber, increment: field("increment").valueAsNumber };
}
