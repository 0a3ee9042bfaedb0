// A browser remembers which aids and sounds are on, from one game to the next.

import { storage } from "./storage.js";

/** @returns {Record<string, boolean>} */
export const preferences = () => JSON.parse(storage.preferences ?? "{}");

/** @param {Record<string, boolean>} changes */
export function remember(changes) {
  storage.preferences = JSON.stringify({ ...preferences(), ...changes });
}

/** @param {Shown} shown */
export function rememberSwitches({ commands, table }) {
  const remembered = commands.filter(({ remembered_as: name }) => name);
  remember(Object.fromEntries(remembered.map(({ remembered_as: name, on }) => [`${table.game}/${name}`, on === true])));
}
