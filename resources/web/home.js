// The home page shows the games, and those at which this browser has a seat.

import { call, Refusal } from "./api.js";
import { byId, make } from "./dom.js";
import { forgetSeat, keptSeat, keptTables } from "./kept_seats.js";
import { FRIEND, openSetup } from "./setup.js";

const TABLES_ASKED_ABOUT = 100;
const FINISHED_LISTED = 4;

/** @type {{ games: Game[], levels: string[] }} */
const { games, levels } = await (await fetch("static/games.json")).json();

/** @param {Game} game */
function gameCard(game) {
  const art = `art/${game.name}/card`;
  const picture = make(
    "picture",
    {},
    make("source", { srcset: `${art}-dark.svg`, media: "(prefers-color-scheme: dark)" }),
    make("img", { src: `${art}-light.svg`, alt: "" }),
  );
  const rules = make("a", { href: `rules/${game.name}` }, "How to play");
  return make(
    "article",
    { className: "card", ariaLabel: game.title },
    picture,
    make("div", { className: "row" }, make("h2", {}, game.title), rules),
    make("p", { className: "muted" }, game.blurb),
    make("button", { className: "primary", onclick: () => openSetup(game, levels, FRIEND) }, "Invite a friend"),
    make("button", { onclick: () => openSetup(game, levels) }, "Play the computer"),
  );
}

/** @param {string} table */
async function askAbout(table) {
  try {
    return [{ table, ...(await call(`api/tables/${table}`, { token: keptSeat(table)?.token })) }];
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) forgetSeat(table);
    return [];
  }
}

/** @param {any} position This is the API's answer about a table. */
function tableCard({ table, game, names, joined, seat, awaited, result, clocks }) {
  const title = games.find(({ name }) => name === game)?.title ?? game;
  const hasOpponent = joined[1 - seat];
  let news = awaited ? `Your move${clocks ? ", and your clock is running" : ""}` : "Their move";
  if (result) news = result.winner === null ? "Drawn" : result.winner === seat ? "You won" : "You lost";
  else if (!hasOpponent) news = "Waiting for your friend to join";
  const link = make(
    "a",
    { href: `tables/${table}`, className: awaited && hasOpponent ? "card awaited" : "card" },
    make("strong", {}, hasOpponent ? `${title} against ${names[1 - seat]}` : title),
    make("span", { className: "muted" }, news),
  );
  return make("li", {}, link);
}

async function listTables() {
  const positions = (await Promise.all(keptTables().slice(0, TABLES_ASKED_ABOUT).map(askAbout))).flat();
  const lists = {
    "in-progress": positions.filter(({ result }) => !result),
    finished: positions.filter(({ result }) => result).slice(0, FINISHED_LISTED),
  };
  for (const [id, listed] of Object.entries(lists)) {
    byId(id).hidden = !listed.length;
    byId(id).querySelector("ul")?.replaceChildren(...listed.map(tableCard));
  }
}

byId("games").append(...games.map(gameCard));
const wanted = games.find(({ name }) => location.hash === `#${name}`);
if (wanted) {
  history.replaceState(null, "", location.pathname);
  openSetup(wanted, levels);
}
document.addEventListener("visibilitychange", () => document.hidden || listTables());
await listTables();
