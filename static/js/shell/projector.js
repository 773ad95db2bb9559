// The projector view: full screen and large type. The type stays for the tab's next pages too.

import { find, set } from "./dom.js";
import { load, store } from "./storage.js";

const root = document.documentElement;
/** @type {(() => void)[]} */
const listeners = [];

export function isProjecting() {
  return "projector" in root.dataset;
}

/** @param {() => void} listener */
export function onProjector(listener) {
  listeners.push(listener);
}

export function installProjector() {
  // A page cannot go full screen by itself, so on a new page the first press does only that.
  let inherited = load("sessionStorage", "projector") === "true";
  project(inherited);
  find("#projector").addEventListener("click", () => {
    project(inherited || !isProjecting());
    inherited = false;
    // Where full screen is refused or missing, the large type is still of use.
    if (isProjecting()) root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  });
  let leaving = false; // the next page ends full screen too, but not the view
  addEventListener("beforeunload", () => {
    leaving = true;
  });
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement && !leaving) project(false);
  });
}

/** @param {boolean} on */
function project(on) {
  set(root, { "data-projector": on });
  set(find("#projector"), { "aria-pressed": `${on}` });
  store("sessionStorage", "projector", on);
  for (const listener of listeners) listener();
}
