// A table's page is put together here. The server holds the board: the page sends gestures, and shows what comes back.

import { SITE } from "./api.js";
import { Camera } from "./camera.js";
import { Channel } from "./channel.js";
import { connectControls, sendPace, showControls, showWaiting } from "./controls.js";
import { asSentence, byId, dialog } from "./dom.js";
import { EventLog } from "./event_log.js";
import { connectLinks, offerSeat, showInvitation, tellOfClocks } from "./invitation.js";
import { keptSeat } from "./kept_seats.js";
import { pressKey } from "./keys.js";
import { MoveList } from "./move_list.js";
import { Panel } from "./panel.js";
import { Pointer } from "./pointer.js";
import { preferences, rememberSwitches } from "./preferences.js";
import { followRematch, showRematch } from "./rematch.js";
import { Review } from "./review.js";
import { Scene } from "./scene.js";
import { Seats } from "./seats.js";
import { play } from "./speaker.js";

const GLIDE_MILLISECONDS = 160;
const SETTLE_MILLISECONDS = 100;
const ZOOM_STEP = 1.4;
const NEED_THE_SERVER = [
  "tray", "offer", "turns", "rematch", "another-game", "panel", "views", "events", "moves", "steps", "leaving",
];
const DARK = matchMedia("(prefers-color-scheme: dark)");
const UPRIGHT = matchMedia("(orientation: portrait)");
const TOUCH = matchMedia("(pointer: coarse)");

const tableId = location.pathname.split("/").pop() ?? "";
const board = byId("board");
/** @type {Shown | null} */
let shown = null;
let settling = 0;

/** @type {Send} */
const send = (message) => channel.send(message);
/** @type {Send} A gesture names its frame, so that a late one cannot act on another position. */
const sendGesture = (message) => send({ ...message, frame: shown?.status.frame });
/** @param {number} frame */
const seek = (frame) => send({ do: "seek", frame });

const scene = new Scene();
const camera = new Camera(board, tellOfScreen);
const pointer = new Pointer(board, camera, scene, sendGesture);
const panel = new Panel(runCommand, (effect) => sendGesture({ do: "press", effect }));
const moveList = new MoveList(seek);
const eventLog = new EventLog(seek);
const review = new Review(tableId, seek);
const seats = new Seats();
const channel = new Channel(`${SITE}tables/${tableId}/socket`, { hello, onNews, onTrouble });

function describeScreen() {
  const [width, height] = camera.size;
  const scale = shown ? { unit: camera.unit } : { size: camera.size };
  return { dark: DARK.matches, touch: TOUCH.matches, upright: UPRIGHT.matches || height > width, ...scale };
}

/** After a cut the board's switches stay as they were, unless the page has just gone from watching to playing. */
function hello() {
  const kept = keptSeat(tableId);
  const isSameSeat = shown && (shown.table.is_seated || !kept);
  const switches = shown && isSameSeat && Object.fromEntries(shown.commands.map(({ keys, on }) => [keys, on]));
  const token = kept && !kept.invite ? kept.token : null;
  return { token, switches, remembered: preferences(), ...describeScreen() };
}

/** Symbols keep their size on the screen, so the server is told of a zoom once that has settled. */
function tellOfScreen() {
  byId("zoom").classList.toggle("fitted", camera.isFitted);
  clearTimeout(settling);
  settling = setTimeout(() => send({ do: "screen", ...describeScreen() }), SETTLE_MILLISECONDS);
}

/** @param {number} place */
function runCommand(place) {
  const isSwitch = shown?.commands[place].on !== null;
  if (!isSwitch) dialog("extras").close();
  (isSwitch ? send : sendGesture)({ do: "command", place });
}

/**
 * @param {News} news
 * @param {boolean} isFirst
 */
function onNews(news, isFirst) {
  const before = shown;
  const { status, table } = (shown = /** @type {Shown} */ ({ ...shown, ...news }));
  if (isFirst) {
    scene.forget();
    panel.forget();
    eventLog.take({ kept: 0, new: [] });
    setOnline(true);
    if (table.is_continuous) sendPace(send);
  }
  if (news.camera) layOutBoard(news.camera);
  if (TOUCH.matches && status.frame !== before?.status.frame) scene.point(null);
  scene.take(news, status.pace ? 1000 / status.pace : GLIDE_MILLISECONDS);
  pointer.take(news);
  if (news.own_area && TOUCH.matches && !before?.table.is_seated) camera.closeIn(news.own_area);
  if (news.reveal) camera.reveal(news.reveal);
  if (news.panel || news.tray || news.commands) panel.show(shown);
  if (news.commands) rememberSwitches(shown);
  if (news.moves) moveList.take(news.moves);
  if (news.events) eventLog.take(news.events);
  if (news.emblems) seats.setEmblems(news.emblems);
  if (news.clocks !== undefined) seats.setClocks(news.clocks);
  if (news.clocks) tellOfClocks(news.clocks);
  if (news.sound) play(news.sound);
  if (news.sheet) showSheet(news.sheet);
  if (news.table) {
    showInvitation(table, tableId);
    showRematch(table, send);
    followRematch(table, tableId, before?.table.rematch_id === null);
  }
  if (before && isUrgent(before, shown)) document.querySelector("aside")?.scrollTo({ top: 0 });
  seats.show(shown);
  review.show(shown);
  showControls(shown, tableId);
  eventLog.show(shown);
  moveList.show(status);
  board.dataset.frame = String(status.frame);
}

/** @param {CameraLimits} limits */
function layOutBoard(limits) {
  const [, , width, height] = limits.extent;
  document.body.classList.toggle("roams", limits.roams);
  document.body.classList.toggle("tall", !limits.roams && height > 1.1 * width);
  scene.square = limits.square;
  camera.setLimits(limits);
}

/**
 * Tells whether there is news that must not be missed while the panel is scrolled down.
 * @param {Shown} before
 * @param {Shown} now
 */
function isUrgent(before, now) {
  const isNewWarning = now.status.is_warning && now.status.message !== before.status.message;
  const isNewEnd = now.status.is_over !== before.status.is_over;
  const isTakenBack = now.status.length < before.status.length;
  return isNewWarning || isNewEnd || isTakenBack || now.table.rematch_news !== before.table.rematch_news;
}

/**
 * @param {string} cause
 * @param {boolean} willRetry
 */
function onTrouble(cause, willRetry) {
  const trouble = cause ? asSentence(cause) : "The connection is lost.";
  byId("trouble").textContent = willRetry ? shown?.table.departure || `${trouble} Reconnecting…` : trouble;
  setOnline(false);
  seats.stopClocks();
  if (shown) showWaiting(shown.status);
  if (!willRetry && !shown) byId("headline").textContent = "No game to show";
  if (!willRetry) dialog("joining").close();
}

/** @param {boolean} isOnline */
function setOnline(isOnline) {
  byId("trouble").hidden = pointer.isOnline = isOnline;
  for (const id of NEED_THE_SERVER) byId(id).inert = !isOnline;
}

/** @param {NonNullable<News["sheet"]>} sheet */
function showSheet({ title, note, svg }) {
  byId("sheet-title").textContent = title;
  byId("sheet-note").textContent = note;
  byId("sheet-picture").innerHTML = svg; // It holds only the app's shapes.
  dialog("sheet").showModal();
}

connectControls(send, sendGesture);
connectLinks(tableId);
byId("zoom-in").onclick = () => camera.zoom(ZOOM_STEP);
byId("zoom-out").onclick = () => camera.zoom(1 / ZOOM_STEP);
byId("fit").onclick = () => camera.fit();
DARK.onchange = TOUCH.onchange = tellOfScreen;
onhashchange = () => location.reload();
document.onkeydown = (event) => {
  if (!shown || !pressKey(event, shown, camera, sendGesture, runCommand)) return;
  event.preventDefault();
  board.classList.add("by-keys");
  if (event.key.startsWith("Arrow")) scene.point(null);
};
offerSeat(tableId, () => channel.connect());
