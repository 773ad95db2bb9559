// One tooltip for the page. Any element with `data-tip` shows it when pointed at.

import { closest, find, write } from "./dom.js";

const MARGIN = 8;

/** @param {Element} anchor @param {string} text */
export function showTip(anchor, text) {
  const tip = find("#tip");
  write(tip, text);
  tip.hidden = false;
  const box = anchor.getBoundingClientRect();
  const right = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
  const left = Math.max(MARGIN, Math.min(right, box.left + (box.width - tip.offsetWidth) / 2));
  const below = box.bottom + MARGIN;
  const top = below + tip.offsetHeight < innerHeight ? below : box.top - tip.offsetHeight - MARGIN;
  tip.style.translate = `${left}px ${top}px`;
}

export function hideTip() {
  find("#tip").hidden = true;
}

export function installTooltips() {
  document.addEventListener(
    "pointerover",
    (event) => {
      const anchor = closest(event, "[data-tip]");
      if (anchor?.dataset.tip) showTip(anchor, anchor.dataset.tip);
      else hideTip();
    },
    true, // first, so that a view can show a tip of its own for the same event
  );
  document.addEventListener("keydown", (event) => event.key === "Escape" && hideTip());
  document.addEventListener("focusout", hideTip);
  addEventListener("scroll", hideTip, { passive: true });
}
