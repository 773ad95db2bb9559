// Messages that float over the page, so that nothing under them moves.

import { button, el, fill, find } from "./dom.js";
import { onLanguage, rich, t } from "./i18n.js";

/** @import { Phrase } from "./i18n.js" */

const BRIEF_MS = 3000;
/** @type {Map<string, Phrase>} */
const shown = new Map();

/** Stays until dismissed, or replaced by one of its topic. @param {string} topic @param {Phrase} phrase */
export function notify(topic, phrase) {
  shown.set(topic, phrase);
  draw();
}

/** @param {string} topic @param {Phrase} phrase */
export function notifyBriefly(topic, phrase) {
  notify(topic, phrase);
  setTimeout(() => shown.get(topic) === phrase && dismiss(topic), BRIEF_MS);
}

/** @param {string} topic */
export function dismiss(topic) {
  if (shown.delete(topic)) draw();
}

/** Tells the user why a request failed. A cancelled one needs no word. @param {unknown} error */
export function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  if (error instanceof TypeError) console.error(error);
  notify("error", [
    "notice.error",
    { message: error instanceof Error ? error.message : `${error}` },
  ]);
}

function draw() {
  const notices = [...shown].map(([topic, phrase]) =>
    el(
      "div",
      { class: "notice", "data-topic": topic },
      el("p", {}, rich(...phrase)),
      button("×", () => dismiss(topic), { "aria-label": t("notice.dismiss"), class: "quiet" }),
    ),
  );
  fill(find("#notices"), ...notices);
}

onLanguage(draw);
