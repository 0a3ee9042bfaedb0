// The camera pans and zooms the board. It never waits for the server.

import { clamp } from "./bounds.js";

const MARGIN = 1.02;

export class Camera {
  /** @type {Point} */
  centre = [0, 0];
  /** So many of the board's units make a pixel. */
  unit = 1;
  /** A fitted camera follows the board's focus, until the user moves it. */
  isFitted = true;
  /** @type {CameraLimits | null} */
  limits = null;
  #board;
  #onMove;

  /**
   * @param {HTMLElement} board
   * @param {() => void} onMove
   */
  constructor(board, onMove) {
    this.#board = board;
    this.#onMove = onMove;
    new ResizeObserver(() => this.#show()).observe(/** @type {Element} */ (board.parentElement));
  }

  /** @returns {Point} */
  get size() {
    const { width, height } = this.#board.getBoundingClientRect();
    return [Math.max(width, 1), Math.max(height, 1)];
  }

  /** @param {CameraLimits} limits */
  setLimits(limits) {
    this.limits = limits;
    this.#board.style.background = limits.backdrop;
    this.#show();
  }

  /**
   * Returns the point of the board that lies under a point of the window.
   * @param {Point} pixel
   * @returns {Point}
   */
  pointAt([x, y]) {
    const { left, top, width, height } = this.#board.getBoundingClientRect();
    return [this.centre[0] + (x - left - width / 2) * this.unit, this.centre[1] + (y - top - height / 2) * this.unit];
  }

  fit() {
    this.isFitted = true;
    this.#show();
  }

  /** @param {Point} pixels The board moves by so many. */
  pan([across, down]) {
    if (this.isFitted && !this.limits?.roams) return;
    this.centre = [this.centre[0] - across * this.unit, this.centre[1] - down * this.unit];
    this.isFitted = false;
    this.#show();
  }

  /**
   * @param {number} factor
   * @param {Point} about This point of the board stays where it is.
   */
  zoom(factor, about = this.centre) {
    if (!this.limits) return;
    const { focus, extent, closest, roams } = this.limits;
    const widest = this.#unitToFit(extent);
    const unit = clamp(this.unit / factor, this.#unitToFit(focus) / closest, widest);
    const [x, y] = about.map((fixed, axis) => fixed + ((this.centre[axis] - fixed) * unit) / this.unit);
    [this.centre, this.unit, this.isFitted] = [[x, y], unit, !roams && unit === widest];
    this.#show();
  }

  /** @param {Area} area This fills the view. */
  closeIn(area) {
    const [x, y, width, height] = area;
    [this.centre, this.unit, this.isFitted] = [[x + width / 2, y + height / 2], this.#unitToFit(area), false];
    this.#show();
  }

  /** @param {Area} area The camera goes there if any of it is out of view. */
  reveal([x, y, width, height]) {
    const [across, down] = this.size.map((pixels) => (pixels * this.unit) / 2);
    /** @type {Point} */
    const middle = [x + width / 2, y + height / 2];
    const isAcross = Math.abs(middle[0] - this.centre[0]) + width / 2 <= across;
    if (isAcross && Math.abs(middle[1] - this.centre[1]) + height / 2 <= down) return;
    [this.centre, this.isFitted] = [middle, false];
    this.#show();
  }

  /** @param {Area} area */
  #unitToFit([, , width, height]) {
    return MARGIN * Math.max(width / this.size[0], height / this.size[1]);
  }

  #show() {
    if (!this.limits) return;
    const { focus, extent } = this.limits;
    if (this.isFitted) {
      this.centre = [focus[0] + focus[2] / 2, focus[1] + focus[3] / 2];
      this.unit = this.#unitToFit(focus);
    }
    const [x, y] = this.centre.map((middle, axis) => clamp(middle, extent[axis], extent[axis] + extent[axis + 2]));
    const [width, height] = this.size.map((pixels) => pixels * this.unit);
    this.centre = [x, y];
    this.#board.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    this.#onMove();
  }
}
