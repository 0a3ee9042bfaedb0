// After a game, the same two players may agree on a rematch, at this game or at another.

import { SITE } from "./api.js";
import { byId, dialog, field, make, setText } from "./dom.js";
import { keepSeat, keptSeat } from "./kept_seats.js";

/**
 * @param {Table} table
 * @param {Send} send
 */
export function showRematch(table, send) {
  const own = table.attendees[table.seat];
  const mayAsk = table.is_seated && table.is_joined && table.rematch_id === null;
  const offered = table.other_game ?? table.game;
  const usual = table.rematch_news && !own?.wants_rematch ? "Accept the rematch" : "Rematch";
  byId("rematch").hidden = byId("another-game").hidden = !mayAsk;
  byId("home").hidden = mayAsk;
  field("rematch").disabled = own?.wants_rematch ?? true;
  setText(byId("rematch"), table.other_game ? `Play ${table.titles[offered]}` : usual);
  byId("rematch").onclick = () => send({ do: "rematch", game: offered });
  byId("another-game").onclick = () => {
    const others = Object.entries(table.titles).filter(([game]) => game !== offered);
    byId("next-games").replaceChildren(
      ...others.map(([game, title]) => make("button", { onclick: () => send({ do: "rematch", game }) }, title)),
    );
    dialog("switching").showModal();
  };
  byId("next-game").hidden = table.rematch_id === null;
  byId("next-game").setAttribute("href", `${SITE}tables/${table.rematch_id}`);
}

/**
 * A player keeps their token in the rematch, and goes there if it has only just been agreed.
 * @param {Table} table
 * @param {string} tableId
 * @param {boolean} isNew
 */
export function followRematch({ rematch_id: nextId }, tableId, isNew) {
  const kept = keptSeat(tableId);
  if (!nextId || !kept) return;
  if (!keptSeat(nextId)) keepSeat(nextId, { token: kept.token });
  if (isNew) location.assign(`${SITE}tables/${nextId}`);
}
