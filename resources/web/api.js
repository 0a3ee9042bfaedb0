// The pages make and join tables through the same HTTP API as programs do.

import { asSentence } from "./dom.js";

/** This is the site's address, with any path prefix. */
export const SITE = new URL("..", import.meta.url).href;

const TIMEOUT_MILLISECONDS = 60_000;
const [NO_ANSWER, TOO_MANY_REQUESTS, SERVER_ERROR] = [0, 429, 500];

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} cause
   */
  constructor(status, cause) {
    super(asSentence(cause));
    this.status = status;
    /** The same call may succeed later. */
    this.mayPass = status === NO_ANSWER || status === TOO_MANY_REQUESTS || status >= SERVER_ERROR;
  }
}

/**
 * Posts the body, if there is one. Throws a Refusal.
 * @param {string} path This is relative to the site.
 * @param {{ body?: object, token?: string }} request
 */
export async function call(path, { body, token } = {}) {
  let response, answer;
  try {
    response = await fetch(SITE + path, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
    });
    answer = await response.json();
  } catch {
    throw new Refusal(NO_ANSWER, "the server does not answer. Try again in a moment");
  }
  if (!response.ok) throw new Refusal(response.status, answer.error);
  return answer;
}
