// What a student has finished on the path, and where they stopped. docs/teaching.md has the format.

import { load, store } from "../shell/storage.js";

/** @typedef {{version: number, done: string[], last?: {path: string, page: number}}} Progress */

const VERSION = 1;

/** @returns {Progress} */
export function progress() {
  try {
    const kept = JSON.parse(load("localStorage", "progress") ?? "");
    if (Array.isArray(kept.done)) return kept;
  } catch {
    // Nothing was kept, or nothing that can be read.
  }
  return { version: VERSION, done: [] };
}

/** @param {Progress} next */
export function keepProgress(next) {
  store("localStorage", "progress", JSON.stringify(next));
}

/** The page's address on the path. */
function here() {
  return location.pathname.slice(document.documentElement.dataset.root?.length);
}

/** @param {number} page */
export function noteVisit(page) {
  keepProgress({ ...progress(), last: { path: here(), page } });
}

export function noteDone() {
  const now = progress();
  if (!now.done.includes(here())) keepProgress({ ...now, done: [...now.done, here()] });
}

export function clearProgress() {
  keepProgress({ version: VERSION, done: [] });
}
