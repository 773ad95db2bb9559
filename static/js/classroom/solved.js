// The exercise that this student has solved. It outlasts a reload, for a server that restarts.

import { load, store } from "../shell/storage.js";

/** @import { View } from "../teaching/view.js" */

let solved = load("localStorage", "solved");

/** @param {View} view */
export function noteSolved(view) {
  solved = nameOf(view);
  if (view.setting) store("localStorage", "solved", solved);
}

/** @param {View} view */
export function hasSolved(view) {
  return solved === nameOf(view);
}

/** Returns a name for an exercise, which changes each time that it is set. @param {View} view */
function nameOf({ open, setting = "" }) {
  return `${open} ${setting}`;
}
