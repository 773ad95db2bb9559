// The latest labels as a staircase: down for a call, up for a return.

import { changes, closest, patch, range, set, svg } from "../shell/dom.js";
import { language, t } from "../shell/i18n.js";
import { walkable } from "../shell/walkable.js";
import { labelsOf, textOf } from "./order-labels.js";

/**
 * @import { About, State, Step } from "../player/types.js"
 * @import { Label } from "./order-labels.js"
 */

// In the drawing's units, which scale with the pane's height.
const LEVELS = 4;
const ROW = 23;
const CHARACTER = 6.7;
const PADDING = 9;
const GAP = 5;
const OVERLAP = 9; // a label on another level can begin before the last one ends
const MOST_LABELS = 30;

export class Order {
  /** @type {(step: number) => void} */
  onPick = () => {};

  #levels = svg("g", { "aria-hidden": "true" });
  #stairs = svg("path", { class: "stairs", "aria-hidden": "true" });
  #drawing = svg("svg", { role: "none" }, this.#levels, this.#stairs);
  /** Most labels only move from one step to the next, and text is slow to lay out. @type {Map<string, SVGGElement>} */
  #pills = new Map();
  #width = 0;
  #changed = changes();
  #redraw = () => {};
  #root;
  #walked;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.classList.add("order");
    root.append(this.#drawing);
    this.#walked = walkable(root, () => {});
    root.addEventListener("click", (event) => {
      const step = closest(event, "[data-step]")?.dataset.step;
      if (step) this.onPick(Number(step));
    });
    new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      this.#width = height && Math.floor((width / height) * LEVELS * ROW);
      this.#redraw();
    }).observe(root);
  }

  /** @param {State} state @param {About} about @param {() => Step[]} recent */
  draw(state, about, recent) {
    this.#redraw = () => this.draw(state, about, recent);
    if (!this.#width || !this.#changed(state.step, about, this.#width, language())) return;
    const narrow = this.#width < 520;
    /** @param {number} level */
    const heading = (level) => `${narrow ? "" : `${level} · `}${about.name}(${level - 1})`;
    const margin = heading(about.n + 1).length * CHARACTER + 8;
    const labels = fitting(labelsOf(recent()), this.#width - margin - 2);
    const lowest = Math.min(...labels.map((label) => label.level), labels.length ? Infinity : 1);
    const top = Math.max(1, Math.min(lowest, about.n + 2 - LEVELS));
    /** @param {number} level */
    const y = (level) => (level - top + 0.5) * ROW;

    const levels = range(Math.min(LEVELS, about.n + 1)).map((at) =>
      svg(
        "g",
        {
          class: "level",
          depth: top + at - 1,
          "data-tip": t("order.level", { level: top + at, row: top + at - 1 }),
        },
        svg("path", { d: `M${margin - 4} ${y(top + at)}H${this.#width}` }),
        svg("text", { y: y(top + at) }, heading(top + at)),
      ),
    );
    let x = margin;
    let stairs = "";
    const pills = labels.map((label, at) => {
      const before = labels[at - 1];
      if (before) {
        const turn = x - OVERLAP - 8;
        stairs +=
          before.level === label.level
            ? `M${x} ${y(label.level)}h${GAP}`
            : `M${turn} ${y(before.level)}V${y(label.level)}h8`;
        x += gapBetween(before, label);
      }
      const key = `${Object.values(label)} ${about.name} ${language()}`;
      const pill = this.#pills.get(key) ?? drawLabel(label, about);
      const current = label.step === state.step && "step";
      set(pill, { transform: `translate(${x} ${y(label.level)})`, "aria-current": current });
      x += widthOf(label);
      return /** @type {const} */ ([key, pill]);
    });
    set(this.#root, { "aria-label": t("pane.order"), role: pills.length ? "listbox" : "img" });
    set(this.#drawing, { viewBox: `0 0 ${this.#width} ${LEVELS * ROW}` });
    patch(this.#levels, levels);
    set(this.#stairs, { d: stairs });
    this.#keep(new Map(pills));
    this.#walked();
  }

  /** @param {Map<string, SVGGElement>} pills */
  #keep(pills) {
    for (const [key, pill] of this.#pills) if (!pills.has(key)) pill.remove();
    /** @type {Element} */
    let before = this.#stairs;
    for (const pill of pills.values()) {
      if (before.nextSibling !== pill) before.after(pill);
      before = pill;
    }
    this.#pills = pills;
  }
}

/** @param {Label} label */
function widthOf(label) {
  const count = label.count > 1 ? `×${label.count}`.length * 0.85 + 0.3 : 0;
  const letters = textOf(label).replace(/\p{Script=Han}/gu, "xx").length;
  return (letters + count) * CHARACTER + PADDING;
}

/** @param {Label} one @param {Label} other */
function gapBetween(one, other) {
  return one.level === other.level ? GAP : -OVERLAP;
}

/** The longest run of the latest labels that fits the width and the levels. @param {Label[]} labels @param {number} room */
function fitting(labels, room) {
  /** @type {Label[]} */
  const kept = [];
  let left = room;
  for (const label of labels.slice(-MOST_LABELS).reverse()) {
    const levels = [label, ...kept].map(({ level }) => level);
    left -= widthOf(label) + (kept[0] ? gapBetween(label, kept[0]) : 0);
    if (left < 0 || Math.max(...levels) - Math.min(...levels) >= LEVELS) break;
    kept.unshift(label);
  }
  return kept;
}

/** @param {Label} label @param {About} about */
function drawLabel(label, about) {
  const { level, kind, count, step } = label;
  const text = textOf(label);
  const tip = `${text}: ${t(`order.${kind}`, { call: `${about.name}(${level - 1})`, inner: `${about.name}(${level})`, count })}`;
  const width = widthOf(label);
  return svg(
    "g",
    {
      class: "label",
      role: "option",
      depth: level - 1,
      "aria-label": tip,
      "data-tip": tip,
      "data-step": step,
      "data-order": text,
    },
    svg("rect", { y: -9.5, width, height: 19, rx: 9.5 }),
    svg("text", { x: width / 2 }, text, count > 1 && svg("tspan", { dx: 2 }, `×${count}`)),
  );
}
