// The open calls, each with variables of its own, and the one that has just returned.

import { depthOf } from "../player/state.js";
import { changes, el, patch, reveal, set } from "../shell/dom.js";
import { language, t } from "../shell/i18n.js";
import { onPicked } from "../shell/picking.js";
import { walkable } from "../shell/walkable.js";

/** @import { About, Frame, State } from "../player/types.js" */

const MOST_SHOWN = 40; // runaway recursion can be a thousand deep
// In ems.
const LOWEST_ROW = 1.2;
const NARROWEST_COLUMN = 9;

export class Stack {
  /** @type {(index: number) => void} */
  onPick = () => {};

  #changed = changes();
  /** How many calls it will hold at most, where that is known. */
  #deepest = 0;
  #root;
  #walked;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.classList.add("stack");
    this.#walked = walkable(root);
    new ResizeObserver(() => {
      this.#fit();
      if (root.lastElementChild) reveal(root, root.lastElementChild);
    }).observe(root);
    onPicked(root, "[data-index]", ({ dataset }) => this.onPick(Number(dataset.index)));
  }

  /** @param {State} state @param {About} about @param {number} [chosen] */
  draw(state, about, chosen) {
    if (!this.#changed(state.step, about, chosen, language())) return;
    const { stack, left, event } = state;
    const program = about.kind === "program";
    const back = left !== undefined || event.type === "backtrack";
    const first = Math.max(0, stack.length - MOST_SHOWN);
    const rows = stack.slice(first).map((frame, at) => {
      const index = first + at;
      const top = index === stack.length - 1;
      const status = !top ? "waiting" : back ? "resumed" : "running";
      const still = status === "resumed" && !program;
      const said = event.type === "end" ? "ended" : still ? "still" : status;
      const row = frameRow(
        frame,
        depthOf(stack, index, about),
        status,
        t(`stack.${said}`, { line: frame.line, col: frame.vars.col ?? "" }),
        (name) => {
          if (state.data?.[name]?.shared) return "drawn";
          return stack[index + 1]?.shared?.includes(name) ? "lent" : undefined;
        },
      );
      set(row, {
        "data-index": index,
        "aria-selected": `${index === chosen}`,
        "aria-current": top && "step",
      });
      row.classList.toggle("open", program && index === chosen);
      return row;
    });
    if (first) rows.unshift(placeholder(t("stack.more", { count: first })));
    if (left) {
      const gave =
        event.value === undefined
          ? t("stack.returned")
          : `${event.how === "raise" ? "⚠" : "→"} ${event.value}`;
      rows.push(frameRow(left, depthOf([...stack, left], stack.length, about), "returned", gave));
    }
    if (!rows.length) rows.push(placeholder(t(state.step ? "stack.empty" : "stack.coming")));
    set(this.#root, { "aria-label": t("pane.stack") });
    const deepest = program ? 0 : about.n + 1;
    if (deepest !== this.#deepest) {
      this.#deepest = deepest;
      this.#fit();
    }
    patch(this.#root, rows);
    this.#walked();
    const last = this.#root.lastElementChild;
    if (last && chosen === undefined) reveal(this.#root, last);
  }

  /** Makes room for the deepest stack from the start: in lower rows, and then in two columns. */
  #fit() {
    const root = this.#root;
    const type = Number.parseFloat(getComputedStyle(root).fontSize);
    const tooDeep = this.#deepest * LOWEST_ROW * type > root.clientHeight;
    const columns = tooDeep && root.clientWidth > 2 * NARROWEST_COLUMN * type ? 2 : 1;
    set(root, { "data-columns": this.#deepest > 0 && columns });
    root.style.setProperty("--rows", `${Math.ceil(this.#deepest / columns)}`);
  }
}

/**
 * @param {Frame} frame @param {number | undefined} depth @param {string} status @param {string} text
 * @param {(name: string) => "lent" | "drawn" | undefined} [sharing]  how its inner calls have a list of its own
 */
function frameRow({ title, vars, given, shared }, depth, status, text, sharing) {
  const variables = Object.entries(vars).map(([name, value]) => {
    // What the title says, a caller shows or an object holds is left for when the call is chosen.
    const how = sharing?.(name);
    const said = !how && (given?.[name] === value || name.includes("."));
    const kind = shared?.includes(name) ? "var borrowed" : said ? "var said" : "var";
    const attributes = { class: kind, "data-name": name, "data-shared": how && t("stack.shared") };
    return el(
      "span",
      { ...attributes, "data-drawn": how === "drawn" },
      name,
      el("span", {}, "=", el("b", {}, `${value}`)),
    );
  });
  return el(
    "div",
    {
      class: `frame ${status}`,
      role: "option",
      depth,
      "aria-disabled": status === "returned" && "true",
    },
    el("code", { class: "title" }, title),
    el(
      "code",
      { class: variables.some((one) => one.className === "var") ? "vars" : "vars none" },
      ...variables.flatMap((variable) => [variable, " "]),
    ),
    el("span", { class: "status" }, text),
  );
}

/** @param {string} text */
function placeholder(text) {
  return el("div", { class: "placeholder", role: "option", "aria-disabled": "true" }, text);
}
