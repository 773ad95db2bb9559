// Messages about something that has just gone wrong. They go when the user carries on.

import { button, closest, el, fill, find } from "./dom.js";
import { onLanguage, rich, t } from "./i18n.js";

/** @import { Phrase } from "./i18n.js" */

const BRIEF_MS = 3000;
/** @type {Map<string, Phrase>} */
const shown = new Map();

/** Notices of a state, which only its end takes away. */
const LASTING = ["connection"];

/** Shows a notice until the user does something else, or one of its topic replaces it. @param {string} topic @param {Phrase} phrase */
export function notify(topic, phrase) {
  shown.set(topic, phrase);
  draw();
}

/** @param {string} topic @param {Phrase} phrase */
export function notifyBriefly(topic, phrase, ms = BRIEF_MS) {
  notify(topic, phrase);
  setTimeout(() => shown.get(topic) === phrase && dismiss(topic), ms);
}

/** @param {string} topic */
export function dismiss(topic) {
  if (shown.delete(topic)) draw();
}

/** Tells the user why a request failed. A cancelled one needs no word. @param {unknown} error */
export function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const [phrase] = /** @type {{phrases?: Phrase[]} | undefined} */ (error)?.phrases ?? [];
  if (phrase) return notify("error", phrase);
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

/** Clears the notices before the user's next action, which may have a notice of its own. @param {Event} event */
function carryOn(event) {
  const acts =
    event.type !== "click" || closest(event, "button, [role=option], [role=slider], .square");
  if (!acts || closest(event, "#notices, #language")) return;
  for (const topic of [...shown.keys()]) if (!LASTING.includes(topic)) dismiss(topic);
}

for (const type of ["click", "change", "submit", "popstate"]) addEventListener(type, carryOn, true);
onLanguage(draw);
