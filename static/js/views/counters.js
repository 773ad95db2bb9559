// Calls, tries, rejections, backtracks and solutions so far.

import { hasCounter } from "../player/state.js";
import { el, fill, set, write } from "../shell/dom.js";
import { number, t } from "../shell/i18n.js";

/** @import { About, State } from "../player/types.js" */

const NAMES = /** @type {const} */ (["calls", "tries", "rejected", "backtracks", "solutions"]);

/** @param {HTMLElement} root */
export function countersView(root) {
  const counters = NAMES.map((name) => {
    const value = el("dd");
    const term = el("dt");
    return { name, term, value, row: el("div", {}, term, value) };
  });
  fill(root, ...counters.map(({ row }) => row));
  return (/** @type {State} */ state, /** @type {About} */ about) => {
    for (const { name, term, value, row } of counters) {
      row.hidden = !hasCounter(about, name);
      set(value, { "data-counter": (name !== "rejected" || !row.hidden) && name });
      write(term, t(`counter.${name}`));
      write(value, number(state[name] ?? 0));
    }
  };
}
