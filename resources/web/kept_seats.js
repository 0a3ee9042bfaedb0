// A browser keeps the token of each seat that it has taken. That is all there is in place of an account.

import { call, Refusal, SITE } from "./api.js";
import { storage } from "./storage.js";

const PREFIX = `seat ${SITE}`;

/**
 * @param {string} table
 * @returns {KeptSeat | null}
 */
export const keptSeat = (table) => JSON.parse(storage[PREFIX + table] ?? "null");

/**
 * @param {string} table
 * @param {Partial<KeptSeat>} changes
 */
export function keepSeat(table, changes) {
  storage[PREFIX + table] = JSON.stringify({ ...keptSeat(table), ...changes, seenAt: Date.now() });
}

/** @param {string} table */
export const forgetSeat = (table) => delete storage[PREFIX + table];

/** Returns the tables at which this browser has a seat, the latest first. */
export function keptTables() {
  const tables = Object.keys(storage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  return tables.sort((one, other) => (keptSeat(other)?.seenAt ?? 0) - (keptSeat(one)?.seenAt ?? 0));
}

export const keptName = () => storage.name ?? "";

/**
 * The token is chosen and kept before it is sent, so an answer that is lost does not lose the seat. Throws a Refusal.
 * @param {string} table
 * @param {string} invite
 * @param {string} name
 */
export async function takeSeat(table, invite, name) {
  const token = keptSeat(table)?.token ?? newToken();
  storage.name = name;
  keepSeat(table, { token, invite });
  try {
    await call(`api/tables/${table}/join`, { body: { invite, name, token } });
  } catch (error) {
    if (error instanceof Refusal && [403, 404].includes(error.status)) forgetSeat(table);
    throw error;
  }
  keepSeat(table, { invite: undefined });
}

function newToken() {
  return Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
