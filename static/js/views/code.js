// The listing, with the line that runs, the line that waits, and breakpoints.

import { depthOf } from "../player/state.js";
import { changes, closest, el, fill, reveal, set } from "../shell/dom.js";
import { language, t } from "../shell/i18n.js";
import { walkable } from "../shell/walkable.js";
import { tagOf } from "./order-labels.js";

/**
 * @import { About, State } from "../player/types.js"
 * @typedef {object} Marks
 * @property {number} [current]
 * @property {number} [waiting]  where a caller waits, or has just got control back
 * @property {number} [depth]  of the call that owns the current line
 * @property {number[]} [chosen]  breakpoints, or a question's answer
 * @property {Record<number, string>} [flags]  `right`, `wrong` or `guilty`, by line
 */

/** These comments stand where an algorithm has no statement, so they are read as its steps. */
const COMMENTS = new Map([
  ["# the entry stays", "code.entryStays"],
  ["# nothing to undo", "code.nothingToUndo"],
]);

/** @param {State} state @param {About} about @returns {Marks} */
export function marksOf({ event, stack, left }, about) {
  const frames = left ? [...stack, left] : stack;
  const depth = depthOf(frames, frames.length - 1, about);
  return { current: event.line, waiting: left && stack.at(-1)?.line, depth };
}

export class Code {
  /** Whether the helpers and the data show, below the recursive function. */
  whole = false;
  /** @type {(line: number) => void} */
  onPick = () => {};

  /** @type {HTMLElement[]} */
  #lines = [];
  #rebuilt = changes();
  #marked = changes();
  #moved = changes();
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.classList.add("code");
    walkable(root);
    set(root, { "aria-multiselectable": "true" });
    root.addEventListener("click", (event) => {
      const line = closest(event, "[data-line]")?.dataset.line;
      if (line && getSelection()?.isCollapsed !== false) this.onPick(Number(line));
    });
  }

  /** @param {About} about @param {Marks} marks */
  draw(about, marks) {
    const rebuilt = this.#rebuilt(about, language(), this.whole);
    if (rebuilt) this.#build(about);
    if (!this.#marked(JSON.stringify(marks)) && !rebuilt) return;
    const { current, waiting, depth, chosen = [], flags = {} } = marks;
    set(this.#root, { depth });
    for (const [at, node] of this.#lines.entries()) {
      const line = at + 1;
      const helping = line > about.mainLines && about.stops[line]?.includes(current ?? 0);
      set(node, {
        "aria-current": line === current && "step",
        "aria-selected": `${chosen.includes(line)}`,
        "data-role": line === waiting ? "waiting" : helping && "helping",
        "data-flag": flags[line],
      });
    }
    const node = this.#lines[Number(Object.keys(flags).at(-1) ?? current ?? waiting ?? 0) - 1];
    const scrolls = about.kind === "program" || !this.whole; // the helpers are there to be read
    if (this.#moved(node) && node && scrolls) reveal(this.#root, node);
  }

  /** @param {About} about */
  #build(about) {
    const tags = new Map(Object.entries(about.lines).map(([kind, line]) => [line, tagOf(kind)]));
    const shown = this.whole ? about.code : about.code.slice(0, about.mainLines);
    this.#lines = shown.map((pieces, at) =>
      el(
        "div",
        { role: "option", "data-line": at + 1 },
        el("span", { class: "number" }, `${at + 1}`),
        el(
          "code",
          {},
          ...pieces.map(([kind, text]) => {
            const key = about.kind === "algorithm" && COMMENTS.get(text);
            return kind ? el("span", { class: kind }, key ? t(key) : text) : text;
          }),
        ),
        el("span", { class: "tag" }, tags.get(at + 1)),
      ),
    );
    set(this.#root, { "aria-label": t("pane.code") });
    fill(this.#root, ...this.#lines);
  }
}
