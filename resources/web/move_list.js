// The move list has a column for each seat. A move leads to its position, and the buttons below it step.

import { clamp } from "./bounds.js";
import { byId, field, make } from "./dom.js";

const SECRET = "?";

export class MoveList {
  /** @type {HTMLElement[][]} Each step has a cell for each of its moves. */
  #steps = [];
  #marked = -1;
  /** Quick presses count on from this, and not from the frame that the server has got to. */
  #frame = 0;
  #seek;

  /** @param {(frame: number) => void} seek */
  constructor(seek) {
    this.#seek = seek;
    byId("first").onclick = () => this.#go(0);
    byId("back").onclick = () => this.#go(this.#frame - 1);
    byId("forward").onclick = () => this.#go(this.#frame + 1);
    byId("last").onclick = () => this.#go(this.#steps.length);
    new ResizeObserver(() => this.#scrollToMark()).observe(byId("moves"));
  }

  /** @param {NonNullable<News["moves"]>} moves */
  take({ kept, new: added }) {
    const list = byId("moves");
    for (const cell of this.#steps.splice(kept).flat()) cell.remove();
    while (list.lastElementChild?.children.length === 1) list.lastElementChild.remove();
    for (const moves of added) {
      const frame = this.#steps.length + 1;
      const onclick = () => this.#go(frame);
      const cells = moves.map((move) => make("button", { tabIndex: -1, onclick }, move ?? SECRET));
      if (moves.length > 1 || frame % 2) list.append(make("div", {}, make("span", {}, String(frame))));
      list.lastElementChild?.append(...cells);
      this.#steps.push(cells);
    }
    this.#marked = -1;
  }

  /** @param {Status} status */
  show({ frame }) {
    if (frame === this.#marked) return;
    for (const cell of byId("moves").querySelectorAll("[aria-current]")) cell.removeAttribute("aria-current");
    for (const cell of this.#steps[frame - 1] ?? []) cell.ariaCurrent = "true";
    this.#marked = frame;
    this.#scrollToMark();
    this.#setFrame(frame);
  }

  #scrollToMark() {
    const list = byId("moves");
    list.scrollTop = (this.#steps[this.#marked - 1]?.[0].parentElement?.offsetTop ?? 0) - list.clientHeight / 2;
  }

  /** @param {number} frame */
  #go(frame) {
    this.#setFrame(clamp(frame, 0, this.#steps.length));
    this.#seek(this.#frame);
  }

  /** @param {number} frame */
  #setFrame(frame) {
    this.#frame = frame;
    field("first").disabled = field("back").disabled = frame === 0;
    field("last").disabled = field("forward").disabled = frame === this.#steps.length;
    byId("last").classList.toggle("primary", frame < this.#steps.length);
  }
}
