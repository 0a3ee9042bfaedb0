// A browser that blocks cookies blocks storage too. A page then keeps things only while it is open, and says so.

import { byId } from "./dom.js";

/** @type {Record<string, string | undefined>} */
export const storage = openStorage();

function openStorage() {
  try {
    return localStorage;
  } catch {
    byId("no-storage").hidden = false;
    return {};
  }
}
