// The mouse and fingers are turned into the board's gestures here, or else move the camera.

import { throttled } from "./bounds.js";

/** @import { Camera } from "./camera.js" */
/** @import { Scene } from "./scene.js" */

/** @typedef {"none" | "click" | "drag" | "pull" | "aim" | "pan"} Doing */

/** A press that moves no further than this is a click. */
const SLACK_PIXELS = { mouse: 5, touch: 10 };
const PULL_REACH = { mouse: 21, touch: 30 };
const LONG_PRESS_MILLISECONDS = 500;
const HOVER_MILLISECONDS = 40;
const WHEEL_PIXELS_TO_DOUBLE = 400;
const WHEEL_LINE_PIXELS = 30;
const [LEFT, RIGHT] = [0, 2];

export class Pointer {
  /** While the page is cut off, a press only moves the camera. */
  isOnline = true;
  /** @type {Map<number, Point>} These are the pointers that are down, and where each is in the window. */
  #down = new Map();
  /** @type {Point} */
  #pressedAt = [0, 0];
  /** @type {Doing} This is what the press has turned out to be so far. */
  #doing = "none";
  /** @type {Point | null} If the press moves, it pulls a line from here. */
  #pulledFrom = null;
  #longPress = 0;
  #sendHover = throttled((at) => this.#send({ do: "hover", at }), HOVER_MILLISECONDS);
  #drops = 0;
  #camera;
  #scene;
  #send;

  /**
   * @param {HTMLElement} board
   * @param {Camera} camera
   * @param {Scene} scene
   * @param {Send} send
   */
  constructor(board, camera, scene, send) {
    this.#camera = camera;
    this.#scene = scene;
    this.#send = send;
    board.onpointerdown = (event) => {
      board.setPointerCapture(event.pointerId);
      board.classList.remove("by-keys");
      board.focus({ preventScroll: true });
      this.#press(event);
    };
    board.onpointermove = (event) => this.#move(event);
    board.onpointerup = (event) => this.#release(event);
    board.onpointercancel = (event) => {
      this.#down.delete(event.pointerId);
      this.#become("none");
    };
    board.onpointerleave = (event) => event.pointerType === "touch" || this.#hover(null);
    board.oncontextmenu = (event) => event.preventDefault();
    // Chromium would take a quick drag for a fling, and swallow the next tap to stop it.
    board.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    board.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** @param {News} news A dropped chip stays where it fell until the server has answered that drop. */
  take(news) {
    if (news.answers === this.#drops && this.#doing !== "drag") this.#scene.putDown();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#pressedAt = pixelOf(event);
    const at = this.#camera.pointAt(this.#pressedAt);
    const isTouch = event.pointerType === "touch";
    if (event.button === RIGHT) return this.#send({ do: "right_click", at, shift: event.shiftKey });
    this.#down.set(event.pointerId, this.#pressedAt);
    if (this.#down.size > 1 || event.button !== LEFT || !this.isOnline) return this.#become("pan");
    if (this.#scene.pickUp(at)) {
      this.#send({ do: "grab", at });
      return this.#become("drag");
    }
    if (isTouch && this.#scene.hasFollower("aim")) {
      this.#scene.point(at);
      return this.#become("aim");
    }
    this.#become("click");
    this.#pulledFrom = event.shiftKey ? null : this.#scene.pullAt(at, PULL_REACH[isTouch ? "touch" : "mouse"]);
    if (!isTouch) return;
    this.#longPress = setTimeout(() => {
      this.#become("none");
      if (this.#scene.hasFollower("square")) this.#scene.point(at);
      this.#send({ do: "right_click", at });
    }, LONG_PRESS_MILLISECONDS);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [pixel, isTouch] = [pixelOf(event), event.pointerType === "touch"];
    const at = this.#camera.pointAt(pixel);
    if (!this.#down.has(event.pointerId)) return void (isTouch || this.#hover(at));
    const hasMoved = distance(pixel, this.#pressedAt) > SLACK_PIXELS[isTouch ? "touch" : "mouse"];
    if (this.#doing === "click" && hasMoved) {
      this.#become(this.#pulledFrom ? "pull" : "pan");
      if (this.#pulledFrom) this.#send({ do: "grab", at: this.#pulledFrom });
    }
    if (this.#doing === "pull") this.#scene.showPull(this.#pulledFrom ?? at, at);
    if (this.#doing === "drag") this.#scene.carryTo(at);
    if (this.#doing === "aim" || this.#doing === "pull") this.#hover(at);
    if (this.#doing === "pan") this.#pan(event.pointerId, pixel);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#down.delete(event.pointerId) || this.#down.size) return;
    const [at, done] = [this.#camera.pointAt(pixelOf(event)), this.#doing];
    this.#doing = "none";
    clearTimeout(this.#longPress);
    this.#scene.showPull();
    if (done === "drag" || done === "pull") this.#send({ do: "drop", at, number: ++this.#drops });
    else if (done === "click" && event.pointerType === "touch") this.#tap(at);
    else if (done === "click" || done === "aim") this.#send({ do: "click", at, shift: event.shiftKey });
  }

  /** @param {Point} at A finger cannot hover, so its first tap on a square only tries the tile there. */
  #tap(at) {
    const hasTile = this.#scene.hasFollower("square");
    const isTrial = hasTile && !this.#scene.isPointingAt(at);
    this.#scene.point(hasTile ? at : null);
    this.#send({ do: "hover", at });
    if (!isTrial) this.#send({ do: "click", at });
  }

  /** @param {Doing} doing */
  #become(doing) {
    if (this.#doing === "drag") this.#scene.putDown();
    if (this.#doing === "pull") this.#send({ do: "let_go" });
    this.#scene.showPull();
    clearTimeout(this.#longPress);
    this.#doing = doing;
  }

  /**
   * @param {number} id
   * @param {Point} pixel
   */
  #pan(id, pixel) {
    const from = this.#down.get(id) ?? pixel;
    const other = [...this.#down].find(([each]) => each !== id)?.[1];
    this.#down.set(id, pixel);
    if (other) {
      const spread = Math.max(distance(pixel, other), 1) / Math.max(distance(from, other), 1);
      this.#camera.zoom(spread, this.#camera.pointAt([(from[0] + other[0]) / 2, (from[1] + other[1]) / 2]));
    }
    this.#camera.pan([(pixel[0] - from[0]) / this.#down.size, (pixel[1] - from[1]) / this.#down.size]);
  }

  /** @param {Point | null} at The scene follows at once, and the server is told a few times a second. */
  #hover(at) {
    this.#scene.point(at);
    this.#sendHover(at);
  }

  /** @param {WheelEvent} event A pinch on a touchpad comes as the wheel with Ctrl. */
  #wheel(event) {
    if (!event.ctrlKey && !this.#camera.limits?.roams) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PIXELS);
    this.#camera.zoom(2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE), this.#camera.pointAt(pixelOf(event)));
  }
}

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
const pixelOf = (event) => [event.clientX, event.clientY];

/**
 * @param {Point} one
 * @param {Point} other
 */
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
