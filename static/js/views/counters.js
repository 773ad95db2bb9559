// Calls, tries, backtracks and solutions so far.

import { el, fill, write } from "../shell/dom.js";
import { number, translate } from "../shell/i18n.js";

/** @import { About, State } from "../player/types.js" */

const NAMES = /** @type {const} */ (["calls", "tries", "backtracks", "solutions"]);

/** @param {HTMLElement} root */
export function countersView(root) {
  const counters = NAMES.map((name) => {
    const value = el("dd", { "data-counter": name });
    return { name, value, row: el("div", {}, el("dt", { "data-t": `counter.${name}` }), value) };
  });
  fill(root, ...counters.map(({ row }) => row));
  translate(root);
  return (/** @type {State} */ state, /** @type {About} */ about) => {
    for (const { name, value, row } of counters) {
      row.hidden = name === "tries" && about.kind === "program";
      write(value, number(state[name]));
    }
  };
}
