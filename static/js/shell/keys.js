// A key presses the button that has its command in `data-command`, if the page has one.

import { closest } from "./dom.js";

/** With Shift, a key's name begins with ⇧. @type {Record<string, string>} */
const KEYS = {
  " ": "play",
  "⇧ ": "reverse",
  arrowright: "step",
  pagedown: "step",
  arrowleft: "back",
  pageup: "back",
  home: "restart",
  end: "end",
  o: "over",
  u: "out",
  r: "run",
  s: "next-solution",
  "⇧s": "previous-solution",
  p: "next-place",
  "⇧p": "previous-place",
  b: "next-backtrack",
  "⇧b": "previous-backtrack",
  "+": "faster",
  "⇧+": "faster",
  "=": "faster",
  "-": "slower",
  escape: "cancel",
  f: "projector",
  "?": "help",
  "⇧?": "help",
};

export function installKeys() {
  document.addEventListener("keydown", pressCommand);
  releaseFocusAfterPointing();
}

/** @param {KeyboardEvent} event */
function pressCommand(event) {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  const key = event.key.toLowerCase();
  const taken =
    key === " "
      ? "input, select, button, summary, dialog"
      : "input:not([type=checkbox]), select, dialog";
  if (closest(event, taken)) return;
  const command = KEYS[(event.shiftKey ? "⇧" : "") + key];
  const target = command && document.querySelector(`[data-command=${command}]`);
  if (!(target instanceof HTMLElement)) return;
  event.preventDefault();
  if (!event.repeat || key !== " ") target.click();
}

/** After a click the keys belong to the player again. Who tabs to a control keeps it. */
function releaseFocusAfterPointing() {
  let pointing = false;
  document.addEventListener("pointerdown", () => {
    pointing = true;
  });
  document.addEventListener("keydown", () => {
    pointing = false;
  });
  /** @param {string} selector */
  const release = (selector) => (/** @type {Event} */ event) => {
    if (pointing) closest(event, selector)?.blur();
  };
  document.addEventListener(
    "click",
    release("button, summary, [type=checkbox], [role=listbox], [role=slider]"),
  );
  document.addEventListener("change", release("select"));
}
