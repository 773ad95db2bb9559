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

/** @param {Where} where @param {string} name @param {string | number | boolean} value */
export function store(where, name, value) {
  try {
    window[where].setItem(PREFIX + name, String(value));
  } catch {
    // The value still holds for this page.
  }
}
