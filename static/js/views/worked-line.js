// The running line with its values, under the listing; and on a phone, under the sentence.

import { changes, el, fill } from "../shell/dom.js";
import { language, t } from "../shell/i18n.js";

/** @import { About, State, Waiting } from "../player/types.js" */

// These have no value to show.
const WORDLESS = "defines class ends none turn leaves break continue pass try except".split(" ");

/** Returns a line with its gap, which has the colour of the call that fills it. @param {Waiting} waiting @param {number} [depth] */
export function withGap({ before, gap, after }, depth) {
  return el("code", { class: "waits" }, before, el("b", { class: "gap", depth }, gap), after);
}

/** @param {HTMLElement} worked @param {HTMLElement} written  gets the line as it is written */
export function workedLineView(worked, written) {
  const changed = changes();
  /** @param {State} state @param {About} about @param {boolean} isHidden */
  return ({ event, step }, about, isHidden) => {
    if (!changed(step, about, isHidden, language())) return;
    const line = about.run ? event.line : undefined;
    const number = (text = `${line}`) => Boolean(line) && el("span", { class: "number" }, text);
    const code = about.code[(line ?? 0) - 1]?.map(([, text]) => text).join("");
    fill(written, number(), code && el("code", {}, code.trim()));
    const text = isHidden ? "" : workedText(event);
    fill(worked, text && number(t("ask.line", { line: line ?? 0 })), text && el("code", {}, text));
  };
}

/** @param {State["event"]} event */
function workedText({ type, worked = [], made, value, rejection }) {
  if (type === "return") return made ? `${made} = ${value}` : "";
  const last =
    type === "line"
      ? (rejection ? worked.slice(0, 1) : worked).findLast(
          ({ text, kind }) => text && !WORDLESS.includes(kind),
        )
      : undefined;
  if (!last?.text) return "";
  if (last.holds !== undefined)
    return t(`worked.${last.kind.includes("counts") ? "counts." : ""}${last.holds}`, {
      text: last.text,
    });
  return last.kind === "works" ? `${last.text} = ${last.value}` : last.text;
}
