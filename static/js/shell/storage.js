// The browser's storage, which may be blocked or full. Then nothing is kept, and nothing fails.

/** @typedef {"localStorage" | "sessionStorage"} Where */

const PREFIX = "queenstep.";

/** @param {Where} where @param {string} name */
export function load(where, name) {
  try {
    return window[where].getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/** Stores a value, and returns whether the browser kept it. @param {Where} where @param {string} name @param {string | number | boolean} value */
export function store(where, name, value) {
  try {
    window[where].setItem(PREFIX + name, String(value));
    return true;
  } catch {
    return false;
  }
}

/** Returns the names in the browser's lasting storage that begin with `start`. @param {string} start */
export function namesFrom(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
