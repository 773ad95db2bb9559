// What a classroom knows of a browser: the teacher's secret, or a student's random token.
// Each is also kept with the history entry, so that a reload finds it where storage is blocked.

import { load, store } from "./storage.js";

/** @import { Where } from "./storage.js" */

const TOKEN = /^[0-9a-f]{32}$/;

/** @param {Where} where @param {string} name @returns {string | undefined} */
function kept(where, name) {
  return [load(where, name), history.state?.[name]].find((value) => TOKEN.test(value));
}

/** @param {Where} where @param {string} name @param {string} value */
function keep(where, name, value) {
  const address = location.pathname + location.search;
  history.replaceState({ ...history.state, [name]: value }, "", address);
  store(where, name, value);
  return value;
}

export function teacherSecret() {
  return kept("sessionStorage", "secret");
}

/** Takes the secret out of the address bar. Says whether there was one. */
export function takeSecret() {
  const secret = location.hash.slice(1);
  return TOKEN.test(secret) && Boolean(keep("sessionStorage", "secret", secret));
}

/** Returns a random token, also over plain HTTP, where there is no `crypto.randomUUID`. @param {number} length  in bytes */
export function randomToken(length) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(length))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Returns the token that names this browser as a voter. */
export function voterToken() {
  return keep("localStorage", "voter", kept("localStorage", "voter") ?? randomToken(16));
}
