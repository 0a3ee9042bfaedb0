// A finished game's review has graphs of the chances and of each side's energy, and the turning points in words.

import { call } from "./api.js";
import { clamp, throttled } from "./bounds.js";
import { byId, make, setText } from "./dom.js";
import { makeSvg } from "./drawing.js";

/** @import { Refusal } from "./api.js" */

/**
 * qtgames/web/reports.py writes these.
 * @typedef {{ start: number, last: number, seat: number, heading: string, sentence: string }} TurningPoint
 * @typedef {{ chances: Record<string, number[]>, ending: string, measure: string, amounts: number[][],
 *   turning_points: TurningPoint[], colours: string[] }} GameReport
 */

const RETRY_MILLISECONDS = 3000;
const SCRUB_MILLISECONDS = 60;
/** A graph is so many units high, and one unit wide for each frame. It is stretched to fit. */
const HEIGHT = 100;
const MARGIN = 8;

export class Review {
  /** @type {GameReport | null} */
  #report = null;
  /** @type {Shown | null} */
  #shown = null;
  /** @type {number | null | undefined} The graphs were drawn for this viewer. */
  #viewer;
  #isAsked = false;
  #scrubTo = throttled((/** @type {number} */ frame) => this.#seek(frame), SCRUB_MILLISECONDS);
  #chances = make("strong");
  #amounts = make("p", { className: "small" });
  #graphs = [makeSvg("svg", { class: "chances" }), makeSvg("svg", { class: "amounts" })];
  #tags = make("div", { className: "tags" });
  #list = make("ol", { ariaLabel: "Turning points" });
  #tableId;
  #seek;

  /**
   * @param {string} tableId
   * @param {(frame: number) => void} seek
   */
  constructor(tableId, seek) {
    this.#tableId = tableId;
    this.#seek = seek;
    for (const graph of this.#graphs) graph.onpointerdown = graph.onpointermove = (event) => this.#scrub(graph, event);
  }

  /** @param {Shown} shown */
  show(shown) {
    this.#shown = shown;
    if (shown.status.is_over && !this.#isAsked) this.#fetch();
    const { status, table } = shown;
    const report = this.#report;
    if (!report) return;
    const chances = report.chances[String(status.viewer)] ?? report.chances.null;
    if (this.#viewer !== status.viewer) this.#draw(report, chances, status.length);
    this.#viewer = status.viewer;

    const whose = status.viewer === null ? "" : `, as ${table.sides[status.viewer]} saw it`;
    setText(this.#chances, status.is_latest ? report.ending : lead(chances[status.frame], table.sides) + whose);
    const amounts = table.sides.map((side, seat) => `${side} ${Math.round(report.amounts[seat][status.frame])}`);
    setText(this.#amounts, `${report.measure}: ${amounts.join(", ")}`);
    const { frame } = status;
    const current = report.turning_points.filter(({ start, last }) => start <= frame && frame <= last).pop();
    report.turning_points.forEach((point, place) => {
      for (const parent of [this.#list, this.#tags]) parent.children[place].ariaCurrent = String(point === current);
    });
    const band = current ? `M${current.start} 0V${HEIGHT}H${current.last}V0Z` : "";
    for (const graph of this.#graphs) {
      graph.querySelector(".now")?.setAttribute("d", `M${frame} 0V${HEIGHT}`);
      graph.querySelector(".band")?.setAttribute("d", band);
    }
  }

  async #fetch() {
    this.#isAsked = true;
    try {
      this.#report = await call(`tables/${this.#tableId}/report`);
    } catch (error) {
      const { mayPass, message } = /** @type {Refusal} */ (error);
      if (mayPass) setTimeout(() => this.#fetch(), RETRY_MILLISECONDS);
      else fillCard(make("p", { className: "small" }, message));
    }
    if (!this.#report || !this.#shown) return;
    this.#build(this.#report, this.#shown.status.length);
    this.show(this.#shown);
  }

  /**
   * @param {GameReport} report
   * @param {number} length
   */
  #build(report, length) {
    report.turning_points.forEach(({ start, heading, sentence }, place) => {
      const onclick = () => this.#seek(start);
      const title = make("strong", {}, `${place + 1}. ${heading}`);
      this.#list.append(make("li", {}, make("button", { onclick }, title, make("br"), sentence)));
      const tag = make("span", { onclick, title: sentence }, String(place + 1));
      tag.style.setProperty("--from", `${(100 * start) / (length || 1)}%`);
      this.#tags.append(tag);
    });
    const [chances, amounts] = this.#graphs;
    chances.ariaLabel = "Winning chances";
    amounts.ariaLabel = report.measure;
    fillCard(this.#chances, chances, this.#tags, amounts, this.#amounts, this.#list);
  }

  /**
   * @param {GameReport} report
   * @param {number[]} chances
   * @param {number} length
   */
  #draw({ amounts, colours }, chances, length) {
    const most = amounts.flat().reduce((one, other) => Math.max(one, other), 1);
    const leads = [Math.max, Math.min].map((pick, seat) => {
      const edge = curve(chances.map((value) => pick(value, 0.5)));
      return makeSvg("path", { d: `M0 ${HEIGHT / 2}L${edge}V${HEIGHT / 2}Z`, fill: colours[seat] });
    });
    const lines = amounts.map((series, seat) => {
      const d = `M${curve(series.map((amount) => amount / most))}`;
      return makeSvg("path", { d, class: `line seat-${seat}`, stroke: colours[seat] });
    });
    const middle = makeSvg("path", { d: `M0 ${HEIGHT / 2}H${length}`, class: "middle" });
    [[...leads, middle], lines].forEach((paths, place) => {
      const attributes = { viewBox: `0 0 ${length || 1} ${HEIGHT}`, preserveAspectRatio: "none", role: "img" };
      for (const [name, value] of Object.entries(attributes)) this.#graphs[place].setAttribute(name, value);
      const [band, now] = ["band", "now"].map((name) => makeSvg("path", { class: name }));
      this.#graphs[place].replaceChildren(band, ...paths, now);
    });
  }

  /**
   * @param {SVGElement} graph
   * @param {PointerEvent} event
   */
  #scrub(graph, event) {
    const status = this.#shown?.status;
    if (!status || !event.buttons) return;
    graph.setPointerCapture(event.pointerId);
    const { left, width } = graph.getBoundingClientRect();
    this.#scrubTo(Math.round(clamp((event.clientX - left) / width, 0, 1) * status.length));
  }
}

/** @param {Element[]} parts */
function fillCard(...parts) {
  byId("review").replaceChildren(...parts);
  byId("review").hidden = false;
}

/**
 * Returns words like "Alpha 62%". They never say 100%, which would sound like a proof.
 * @param {number} value
 * @param {string[]} sides
 */
function lead(value, sides) {
  const percent = Math.min(Math.round(100 * Math.max(value, 1 - value)), 99);
  return percent === 50 ? "Even chances" : `${sides[Number(value < 0.5)]} ${percent}%`;
}

/** @param {number[]} shares */
function curve(shares) {
  const heights = shares.map((share) => MARGIN + (1 - share) * (HEIGHT - 2 * MARGIN));
  return heights.map((y, frame) => `${frame} ${y.toFixed(1)}`).join("L");
}
