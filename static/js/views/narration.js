// One sentence for each step: what happened, and why.

import { isDeadEnd } from "../player/state.js";
import { spell } from "../player/translation.js";
import { narrateProgram } from "./program-narration.js";

/**
 * @import { About, Frame, State } from "../player/types.js"
 * @import { Phrase } from "../shell/i18n.js"
 */

/** @param {State} state @param {About} about @returns {Phrase[]} */
export function narrate(state, about) {
  return about.run ? narrateProgram(state, about) : ofAlgorithm(state, about);
}

/** Returns one steady sentence, for steps that pass too fast to be read. @param {About} about @returns {Phrase[]} */
export function narrateHurry({ run, marks }) {
  return [[run ? "say.hurry.program" : marks ? "say.hurry.marks" : "say.hurry"]];
}

/** @param {Frame} frame @param {About} about @returns {Phrase[]} */
export function narrateFocus({ title, line, step }, { n }) {
  return [[n ? "say.focus" : "say.focus.data", { call: title, line, step }]];
}

/** @param {State} state @param {About} about @returns {Phrase[]} */
function ofAlgorithm(state, about) {
  const { event, stack, left } = state;
  const { n, algorithm } = about;
  const { row = 0, col = 0 } = event;
  const call = (left ?? stack.at(-1))?.title ?? "";
  const count = event.cells?.length ?? 0;
  switch (event.type) {
    case "start":
      return [["say.start", { n }]];
    case "call": {
      const kind = row === 0 ? "first" : row === n ? "base" : "inner";
      const [caller, test] = [stack.at(-2)?.title ?? "", spell(about, "row == n")];
      return [[`say.call.${kind}`, { call, row, caller, test }]];
    }
    case "solution":
      return [["say.solution", { number: state.solutions, n }]];
    case "try":
      if (!event.safe) return [rejection(state, about)];
      return [[`say.${algorithm}.safe`, { row, col, no: spell(about, "False") }]];
    case "place": {
      const difference = row - col + (about.translation ? n - 1 : 0); // its index in `diffs`
      const values = { row, col, sum: row + col, difference, yes: spell(about, "True") };
      return [[`say.${algorithm}.place`, values]];
    }
    case "mark":
      return [[count ? "say.mark" : "say.mark.none", { row, count }]];
    case "backtrack": {
      const below = stack.at(-1)?.done.at(-1);
      const why = row === n - 1 ? "solved" : below?.calls === 1 ? "deadEnd" : "explored";
      const what = about.marks && count === 1 ? "backtrack.bare" : "backtrack";
      return [
        [`say.backtrack.${why}`, { next: row + 1 }],
        [`say.${algorithm}.${what}`, { row, col, count: count - 1 }],
        [col === n - 1 ? "say.loop.over" : "say.loop.next", { col, next: col + 1 }],
      ];
    }
  }
  const caller = stack.at(-1);
  if (!caller) {
    const { solutions, calls, tries } = state;
    return [[solutions ? "say.end" : "say.end.none", { n, solutions, calls, tries }]];
  }
  const why = isDeadEnd(state, about) ? "deadEnd" : row === n ? "base" : "loop";
  return [[`say.return.${why}`, { row, call, caller: caller.title, col: caller.vars.col ?? "" }]];
}

/** @param {State} state @param {About} about @returns {Phrase} */
function rejection({ event }, about) {
  const { algorithm, tables } = about;
  const { row = 0, col = 0, by: [byRow, byCol] = [0, 0], test, reads } = event;
  const sign = test === "sum" ? "+" : "-";
  const formula =
    test === "column" ? `${byCol} == ${col}` : `${byRow} ${sign} ${byCol} == ${row} ${sign} ${col}`;
  const [name, index = 0] = reads?.at(-1) ?? [];
  const entry = `${name}[${index + (tables.find((table) => table.name === name)?.first ?? 0)}]`;
  const spelt = { formula: spell(about, formula), yes: spell(about, "True") };
  return [
    `say.${algorithm}.blocked`,
    { row, col, by: byRow, entry, line: [`line.${test}`], ...spelt },
  ];
}
