// Makes a list box one stop for Tab. Arrows walk its options, and Enter clicks one.
// Focus stays on the box, so a redraw of the options cannot lose it.

import { reveal, set } from "./dom.js";
import { showTip } from "./tooltip.js";

/** @type {Record<string, number>} */
const STRIDES = {
  ArrowDown: 1,
  ArrowRight: 1,
  ArrowUp: -1,
  ArrowLeft: -1,
  Home: -Infinity,
  End: Infinity,
};
let ids = 0;

/**
 * Gives a function to call after each redraw.
 * @param {HTMLElement} box @param {(option: Element) => void} [onWalk]
 */
export function walkable(box, onWalk = (option) => reveal(box, option)) {
  const id = `walked-${ids++}`;
  let index = -1;
  const options = () => [...box.querySelectorAll("[role=option]:not([hidden])")];

  function mark() {
    if (index < 0 && !box.hasAttribute("aria-activedescendant")) return undefined;
    box.querySelector(`#${id}`)?.removeAttribute("id");
    const option = options()[index];
    if (option) option.id = id;
    set(box, { "aria-activedescendant": option && id });
    return option;
  }

  set(box, { role: "listbox", tabindex: 0 });
  box.addEventListener("blur", () => {
    index = -1;
    mark();
  });
  box.addEventListener("keydown", (event) => {
    const stride = STRIDES[event.key];
    const all = options();
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (stride !== undefined) {
      const current = all.findIndex((option) => option.hasAttribute("aria-current"));
      const next = index < 0 && Number.isFinite(stride) ? current : index + stride;
      index = Math.max(0, Math.min(all.length - 1, next));
      const option = mark();
      if (option) onWalk(option);
      const tip = option?.getAttribute("data-tip");
      if (option && tip) showTip(option, tip);
    } else if (event.key === "Enter" || (event.key === " " && index >= 0)) {
      all[index]?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    } else return;
    event.preventDefault();
  });
  return mark;
}
