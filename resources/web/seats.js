// Each seat has a row, with its player, whether they are here, and their clock. The server keeps the real time.

import { byId, make, setText } from "./dom.js";

const TICK_MILLISECONDS = 100;
const SHORT_SECONDS = 10;

export class Seats {
  #rows = [0, 1].map(() => {
    const emblem = make("span", { className: "emblem" });
    const clock = make("span", { className: "clock", role: "timer", hidden: true });
    const name = make("div", { className: "name strong" });
    const [side, you, standing] = ["side", "you", "standing"].map((className) => make("span", { className }));
    const facts = make("div", { className: "facts small" }, side, you, standing);
    const row = make("div", { className: "seat card" }, emblem, name, facts, clock);
    return { row, emblem, name, side, you, standing, clock };
  });
  /** @type {Clocks | null} */
  #clocks = null;
  #readAt = 0;

  constructor() {
    setInterval(() => this.#tick(), TICK_MILLISECONDS);
  }

  /** @param {Shown} shown */
  show({ table, status }) {
    if (!byId("seats").children.length) byId("seats").append(...this.#rows.map(({ row }) => row));
    this.#rows.forEach(({ row, name, side, you, standing }, seat) => {
      const whereabouts = table.whereabouts[seat];
      row.classList.toggle("lit", status.lit_seats.includes(seat));
      setText(name, table.attendees[seat].name);
      setText(side, table.sides[seat]);
      setText(you, seat === table.seat ? " (you)" : "");
      setText(standing, whereabouts || status.standings[seat]);
      standing.classList.toggle("warning", whereabouts !== "");
    });
  }

  /** @param {string[]} emblems They hold only the app's shapes. */
  setEmblems(emblems) {
    this.#rows.forEach(({ emblem }, seat) => (emblem.innerHTML = emblems[seat]));
  }

  /** @param {Clocks | null} clocks */
  setClocks(clocks) {
    [this.#clocks, this.#readAt] = [clocks, performance.now()];
    this.#tick();
  }

  /** A page that is cut off cannot know whether the server's clocks still run. */
  stopClocks() {
    if (this.#clocks) this.setClocks({ left: [0, 1].map((seat) => this.#secondsLeft(seat)), running: [] });
  }

  /** @param {number} seat */
  #secondsLeft(seat) {
    const left = this.#clocks?.left[seat] ?? null;
    const spent = this.#clocks?.running.includes(seat) ? (performance.now() - this.#readAt) / 1000 : 0;
    return left === null ? null : Math.max(left - spent, 0);
  }

  #tick() {
    this.#rows.forEach(({ clock }, seat) => {
      const seconds = this.#secondsLeft(seat);
      clock.hidden = seconds === null;
      if (seconds === null) return;
      clock.classList.toggle("running", this.#clocks?.running.includes(seat) ?? false);
      clock.classList.toggle("short", seconds < SHORT_SECONDS);
      setText(clock, clockText(seconds));
    });
  }
}

/** @param {number} seconds */
export function clockText(seconds) {
  if (seconds < SHORT_SECONDS) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor).slice(seconds < 3600 ? 1 : 0);
  return parts.map((part, at) => String(part).padStart(at ? 2 : 1, "0")).join(":");
}
