// The order of execution in the first article's notation. Level 1 is the call for row 0.

import { t } from "../shell/i18n.js";

/**
 * @import { Step } from "../player/types.js"
 * @typedef {{level: number, kind: string, step: number, count: number}} Label
 */

const TAGGED = ["try", "place", "mark", "recurse", "backtrack", "solution"];

/** Returns the name of a kind of step, as the strip and the code's tags show it. @param {string} kind */
export function tagOf(kind) {
  return TAGGED.includes(kind) ? t(`tag.${kind}`) : undefined;
}

/** Returns the labels of some steps. A run of tries is one label, and a return has none. @param {Step[]} events */
export function labelsOf(events) {
  /** @type {Label[]} */
  const labels = [];
  for (const { type, row = 0, step } of events) {
    const last = labels.at(-1);
    if (type === "try" && last?.kind === "try" && last.level === row + 1) {
      last.count += 1;
      last.step = step;
    } else if (type === "call") {
      if (row) labels.push({ level: row, kind: "recurse", step, count: 1 });
    } else if (type !== "return") {
      labels.push({ level: row + 1, kind: type, step, count: 1 });
    }
  }
  return labels;
}

/** @param {Label} label */
export function labelText({ level, kind }) {
  return `${level}.${tagOf(kind)}`;
}
