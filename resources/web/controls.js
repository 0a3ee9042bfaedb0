// These are the words and buttons that every game has: offers, resigning, Continue and the record.

import { SITE } from "./api.js";
import { byId, dialog, field, setText } from "./dom.js";

const EVERYONE = "everyone";
const READING_MILLISECONDS = 700;
/** This is a screen too small to show the whole panel. table.css has the same query. */
const COMPACT = matchMedia("(orientation: portrait) and (max-width: 900px), (max-height: 520px)");

/**
 * @param {Send} send
 * @param {Send} sendGesture
 */
export function connectControls(send, sendGesture) {
  byId("make-move").onclick = () => sendGesture({ do: "make_move" });
  byId("hint").onclick = () => send({ do: "hint" });
  byId("offer-draw").onclick = () => send({ do: "offer", kind: "draw" });
  byId("offer-take-back").onclick = () => send({ do: "offer", kind: "take-back" });
  const answer = (/** @type {boolean} */ accepts) => send({ do: "answer", kind: byId("offer").dataset.kind, accepts });
  byId("accept").onclick = () => answer(true);
  byId("decline").onclick = () => answer(false);
  byId("resign").onclick = () => dialog("resigning").showModal();
  byId("really-resign").onclick = () => send({ do: "resign" });
  byId("more").onclick = () => dialog("extras").showModal();
  byId("continue").onclick = () => {
    if (byId("continue").dataset.stops) send({ do: "stop" });
    else sendGesture({ do: "continue" });
  };
  byId("pace").onchange = byId("stops").onchange = byId("arrivals").onchange = () => sendPace(send);
  byId("viewer").onchange = () => {
    const { value } = field("viewer");
    send({ do: "watch_as", viewer: value === EVERYONE ? null : Number(value) });
  };
  COMPACT.onchange = placeLeavingButtons;
  placeLeavingButtons();
  for (const button of document.querySelectorAll("[data-closes]")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
}

function placeLeavingButtons() {
  (COMPACT.matches ? document.querySelector("#extras nav") : byId("steps"))?.after(byId("leaving"));
}

/** @param {Send} send */
export function sendPace(send) {
  const stops = { stops: field("stops").checked, stops_on_arrival: field("arrivals").checked };
  send({ do: "pace", pace: Number(field("pace").value), ...stops });
}

/**
 * @param {Shown} shown
 * @param {string} tableId
 */
export function showControls({ status, table }, tableId) {
  const may = (/** @type {string} */ action) => status.actions.includes(action);
  const offer = may("answer_draw") ? "draw" : may("answer_take_back") ? "take-back" : "";
  showWords(status, table, offer !== "");

  showOffer(offer, table);
  byId("leaving").hidden = !may("resign");
  byId("hint").hidden = table.attendees.every(({ player }) => player === "person");
  field("hint").disabled = !(may("hint") && status.is_latest);
  field("offer-draw").disabled = !may("offer_draw");
  field("offer-take-back").disabled = !may("offer_take_back");

  byId("turns").hidden = byId("pacing").hidden = !(table.is_continuous && may("resign"));
  field("make-move").disabled = byId("turns").hidden || !(may("move") && status.is_latest);
  field("continue").disabled = !(may("stop") || (may("continue") && status.is_latest));
  byId("continue").dataset.stops = may("stop") ? "yes" : "";
  setText(byId("continue"), may("stop") ? "Stop" : "Continue");

  byId("rules").setAttribute("href", `${SITE}rules/${table.game}`);
  showEnding(status, table, tableId);
}

/** @param {Status} status A page that is cut off must not ask for a move that it cannot send. */
export function showWaiting(status) {
  if (status.is_over) return;
  setText(byId("headline"), "Waiting for the server");
  setText(byId("message"), "");
  byId("news").hidden = true;
  document.title = document.title.replace(/^●.*? · /, "");
}

/**
 * An offer cannot be answered in its first moment, since a tap that was meant for the board may be on its way.
 * @param {string} kind
 * @param {Table} table
 */
function showOffer(kind, { attendees, seat }) {
  const offer = byId("offer");
  if (kind === offer.dataset.kind) return;
  [offer.dataset.kind, offer.hidden] = [kind, !kind];
  if (!kind) return;
  const what = kind === "draw" ? "offers a draw" : "asks to take a move back";
  setText(byId("offer-words"), `${attendees[1 - seat].name} ${what}.`);
  field("accept").disabled = field("decline").disabled = true;
  setTimeout(() => (field("accept").disabled = field("decline").disabled = false), READING_MILLISECONDS);
}

/**
 * @param {Status} status
 * @param {Table} table
 * @param {boolean} hasOffer
 */
function showWords(status, table, hasOffer) {
  const rematchNews = table.rematch_id ? "" : table.rematch_news;
  setText(byId("headline"), status.headline);
  setText(byId("message"), `${status.message} ${rematchNews}`.trim());
  byId("message").className = status.is_warning ? "warning" : "";
  setText(byId("news"), status.news);
  byId("news").hidden = !status.news || hasOffer;
  const sign = status.is_your_move && table.is_joined ? "● Your move · " : hasOffer ? "● An offer · " : "";
  document.title = `${sign}${table.title}: ${table.attendees.map(({ name }) => name).join(" v ")}`;
}

/**
 * @param {Status} status
 * @param {Table} table
 * @param {string} tableId
 */
function showEnding(status, table, tableId) {
  byId("ending").hidden = !status.is_over;
  if (status.is_over && !byId("download").hasAttribute("href")) offerRecord(table, tableId);

  byId("views").hidden = !(status.is_over && table.has_secrets);
  if (!byId("viewer").children.length) {
    const sides = table.sides.map((side, seat) => new Option(side, String(seat)));
    byId("viewer").append(new Option("Everyone", EVERYONE), ...sides);
  }
  field("viewer").value = String(status.viewer ?? EVERYONE);
}

/**
 * A server in a player's window stops when they leave, so the page takes its own copy of the record at once.
 * @param {Table} table
 * @param {string} tableId
 */
async function offerRecord({ host }, tableId) {
  const [link, url] = [byId("download"), `${SITE}api/tables/${tableId}/record`];
  link.setAttribute("href", url);
  const response = host === null ? null : await fetch(url).catch(() => null);
  if (!response?.ok) return;
  link.setAttribute("download", response.headers.get("Content-Disposition")?.split('"')[1] ?? "");
  link.setAttribute("href", URL.createObjectURL(await response.blob()));
}
