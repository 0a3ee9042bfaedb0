// These keep a number within its range, and a function within its rate.

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Returns a function that passes on only the latest value of each interval, since the server limits a page's messages.
 * @template Value
 * @param {(value: Value) => void} action
 * @param {number} milliseconds
 * @returns {(value: Value) => void}
 */
export function throttled(action, milliseconds) {
  /** @type {Value} */
  let latest;
  let timer = 0;
  return (value) => {
    latest = value;
    timer ||= setTimeout(() => {
      timer = 0;
      action(latest);
    }, milliseconds);
  };
}
