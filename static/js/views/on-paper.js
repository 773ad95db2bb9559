// A recursive answer as on paper: each line unfolds a call, or puts a value in its place.

import { changes, el, fill } from "../shell/dom.js";
import { language, t } from "../shell/i18n.js";

/** @import { About, State, Step } from "../player/types.js" */

const MOST_LINES = 30;

/** @param {HTMLElement} root */
export function onPaperView(root) {
  const changed = changes();
  const follow = () => {
    root.scrollTop = root.scrollHeight;
    const mark = root.lastElementChild?.querySelector("b");
    root.scrollLeft = mark ? mark.offsetLeft + mark.offsetWidth + 40 - root.clientWidth : 0;
  };
  new ResizeObserver(follow).observe(root);
  /** @param {State} state @param {About} about @param {() => Step[]} recent */
  return (state, about, recent) => {
    const text = (/** @type {Step | undefined} */ event) =>
      event?.paper?.map(([part]) => part).join("");
    // A tail call hands its value on unchanged, which makes no new line.
    const steps = recent()
      .filter((event) => event.paper)
      .filter((event, at, all) => text(event) !== text(all[at - 1]));
    // Only the outermost call's own step has a line that is that call alone.
    const start = steps.findLastIndex(
      ({ type, paper }) => type === "call" && paper?.[0]?.[1] === 0,
    );
    const shown = steps.slice(Math.max(0, start, steps.length - MOST_LINES));
    if (!changed(about, shown[0]?.step, shown.at(-1)?.step, language())) return;
    const rows = shown.map((event) => {
      const pieces = (event.paper ?? []).map(([text, depth]) =>
        depth === null ? text : el("b", { depth }, text),
      );
      return el("p", {}, event !== steps[start] && "= ", ...pieces);
    });
    const isCut = shown.length > 0 && shown[0] !== steps[start];
    const hint = !rows.length && el("p", { class: "hint" }, state.calls ? "⋮" : t("paper.coming"));
    fill(root, isCut && el("p", {}, "⋮"), hint, ...rows);
    requestAnimationFrame(follow);
  };
}
