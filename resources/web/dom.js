// Names and other people's text reach a page only through these functions or `textContent`, and so stay text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Text that is the same is left alone, so that a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @param {string} cause The server words a cause as a clause. */
export const asSentence = (cause) => `${capitalised(cause)}.`;

/**
 * The newer clipboard API is missing from a page on the local network, which is not served over TLS.
 * @param {HTMLInputElement} source
 * @param {HTMLElement} button
 */
export function copyOnPress(source, button) {
  button.onclick = () => {
    source.select();
    if (document.execCommand("copy")) button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  };
}
