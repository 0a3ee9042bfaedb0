// The pages make and join tables through the same HTTP API as programs do.

import { capitalised } from "./dom.js";

/** This is the site's address, with any path prefix. */
export const SITE = new URL("..", import.meta.url).href;

const TIMEOUT_MILLISECONDS = 60_000;

export class Refusal extends Error {
  /**
   * @param {number} status This is 0 if the server did not answer.
   * @param {string} cause
   */
  constructor(status, cause) {
    super(`${capitalised(cause)}.`);
    this.status = status;
  }
}

/**
 * Posts the body, if there is one. Throws a Refusal.
 * @param {string} path
 * @param {{ body?: object, token?: string }} request
 */
export async function call(path, { body, token }) {
  let response, answer;
  try {
    response = await fetch(`${SITE}api/${path}`, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
    });
    answer = await response.json();
  } catch {
    throw new Refusal(0, "the server does not answer. Try again in a moment");
  }
  if (!response.ok) throw new Refusal(response.status, answer.error);
  return answer;
}
