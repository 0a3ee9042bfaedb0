// The live page and an exported replay both draw with this. A pose is [x, y, angle, scale, opacity].

/**
 * @param {Element} element
 * @param {Pose} pose
 */
export function place(element, [x, y, angle, scale, opacity]) {
  setIfChanged(element, "transform", `translate(${x} ${y}) rotate(${angle}) scale(${scale})`);
  setIfChanged(element, "opacity", String(opacity));
}

/**
 * Setting an attribute repaints its element even if the value is the same, which is slow for fog.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function setIfChanged(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * Returns the pose part of the way to another, turning the shorter way round.
 * @param {Pose} from
 * @param {Pose} to
 * @param {number} share
 */
export function between(from, to, share) {
  const turn = ((((to[2] - from[2]) % 360) + 540) % 360) - 180;
  return from.map((start, at) => start + (at === 2 ? turn : to[at] - start) * share);
}

/**
 * @param {"svg" | "g" | "path"} tag
 * @param {Record<string, string>} attributes
 */
export function makeSvg(tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * The markup holds only shapes that the app drew. Even lettering is outlines, so nobody's text is ever in it.
 * @param {string} markup
 */
export function shapes(markup) {
  const group = makeSvg("g");
  group.innerHTML = markup;
  return group;
}
