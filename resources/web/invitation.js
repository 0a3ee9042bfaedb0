// An invitation is shown to its sender until it is used, and is used only when the friend presses Join.

import { SITE } from "./api.js";
import { byId, copyOnPress, dialog, field, setText } from "./dom.js";
import { keepSeat, keptName, keptSeat, takeSeat } from "./kept_seats.js";
import { clockText } from "./seats.js";

/** @param {string} tableId */
export function connectLinks(tableId) {
  field("watching-link").value = `${SITE}tables/${tableId}`;
  copyOnPress(field("watching-link"), byId("copy-watching"));
  copyOnPress(field("invitation-link"), byId("copy-invitation"));
}

/**
 * Asks the visitor to join, if the link holds an invitation and this browser has no seat at the table yet.
 * @param {string} tableId
 * @param {() => void} onJoined
 */
export function offerSeat(tableId, onJoined) {
  const kept = keptSeat(tableId);
  const invite = kept ? kept.invite : new URLSearchParams(location.hash.slice(1)).get("invite");
  const dropCode = () => history.replaceState(null, "", location.pathname);
  if (!invite) return dropCode();

  field("name").value = keptName();
  byId("only-watch").onclick = () => dialog("joining").close();
  byId("joining").onsubmit = async (event) => {
    event.preventDefault();
    try {
      await takeSeat(tableId, invite, field("name").value);
    } catch (error) {
      byId("joining-problem").textContent = /** @type {Error} */ (error).message;
      return;
    }
    dropCode();
    dialog("joining").close();
    onJoined();
  };
  dialog("joining").showModal();
}

/**
 * @param {Table} table
 * @param {string} tableId
 */
export function showInvitation({ attendees, title, is_seated: isSeated, is_joined: isFull }, tableId) {
  const sender = attendees.find(({ has_joined }) => has_joined);
  const invited = sender ? `${sender.name} invites you to play ${title}` : `You are invited to play ${title}`;
  setText(byId("joining-title"), isFull ? `Both seats at this game of ${title} are taken` : invited);

  const link = keptSeat(tableId)?.friendsLink;
  if (link && isFull) keepSeat(tableId, { friendsLink: undefined });
  byId("invitation").hidden = !link || isFull || !isSeated;
  field("invitation-link").value = link ?? "";
}

/** @param {Clocks} clocks */
export function tellOfClocks({ left, running }) {
  const time = clockText(Math.max(...left.map((seconds) => seconds ?? 0)));
  byId("joining-clock").hidden = running.length > 0;
  setText(byId("joining-clock"), `This game has clocks of ${time} each. They start once both players have joined.`);
}
