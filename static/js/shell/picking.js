// Clicks on things that move. While it plays, what was pressed may be redrawn before the release,
// and then the browser sends no click, or sends it to something else.

import { closest } from "./dom.js";

const SLOP = 4; // pixels that a pointer may travel, and still have clicked

/**
 * Calls `pick` with what was pressed, even if that has left the page since.
 * @param {HTMLElement} root @param {string} selector
 * @param {(picked: HTMLElement | SVGElement) => void} pick
 */
export function onPicked(root, selector, pick) {
  /** @type {{node: HTMLElement | SVGElement, press: PointerEvent} | undefined} */
  let held;
  let released = false; // the click that follows is the same pick
  root.addEventListener("pointerdown", (press) => {
    const node = closest(press, selector);
    held = node && !press.button ? { node, press } : undefined;
    released = false;
  });
  root.addEventListener("keydown", () => {
    released = false;
  });
  root.addEventListener("pointerup", ({ pointerId, clientX, clientY }) => {
    if (!held) return;
    const { node, press } = held;
    held = undefined;
    const travel = Math.hypot(clientX - press.clientX, clientY - press.clientY);
    released = pointerId === press.pointerId && travel < SLOP;
    if (released) pick(node);
  });
  root.addEventListener("click", (event) => {
    const node = closest(event, selector);
    if (node && !(released && event.isTrusted)) pick(node);
    released = false;
  });
}
