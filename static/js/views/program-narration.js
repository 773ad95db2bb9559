// A traced program's step in words: what the last line did, and then what happens now.

/**
 * @import { About, Said, State, Step } from "../player/types.js"
 * @import { Phrase } from "../shell/i18n.js"
 */

const LONGEST_VALUE = 40;

/** @param {State} state @param {About} about @returns {Phrase[]} */
export function narrateProgram(state, about) {
  const { event, solutions } = state;
  if (event.type === "start") return [["say.program.start"]];
  if (event.type === "end") return about.run?.ending ?? [];
  const { spot } = event;
  // A disc's move says more than the list that it was added to.
  const done = spot ? [ofSpot(spot)] : ofEdits(event.edits ?? []);
  if (event.squares) done.push([`say.program.${event.change}`, { row: event.row, col: event.col }]);
  if (event.squares && event.solved) done.push(["say.program.solved", { number: solutions }]);
  if (spot && event.type === "call") return [...ofCall(state, about), ...done];
  if (event.type !== "line") return [...done, ...ofCall(state, about)];
  if (!done.length) done.push(...ofVariable(state));
  const values = { call: state.stack.at(-1)?.title ?? "", line: event.line ?? 0 };
  return [...done, [done.length ? "say.program.next" : "say.program.line", values]];
}

/** @param {NonNullable<Step["spot"]>} spot @returns {Phrase} */
function ofSpot({ kind, ...values }) {
  return [`say.scene.${kind}`, values];
}

/** One line can edit several lists. Those with a part in the search are the ones to name. @param {Said[]} edits @returns {Phrase[]} */
function ofEdits(edits) {
  const role = edits.find((edit) => edit.role)?.role;
  const named = edits.filter((edit) => !role || edit.role === role).slice(0, 2);
  /** @type {Phrase[]} */
  const phrases = named.map(({ kind, name, value }) => [`say.edit.${kind}`, { name, value }]);
  return role ? [[`say.role.${role}`], ...phrases] : phrases;
}

/** @param {State} state @returns {Phrase[]} */
function ofVariable({ event }) {
  const changes = [event.vars ?? {}, ...Object.values(event.outer ?? {})].flatMap(Object.entries);
  const own = changes.filter(([name]) => !name.includes(".") || changes.length === 1);
  return own.slice(0, 2).map(([name, value]) => ["say.edit.sets", { name, value: brief(value) }]);
}

/** @param {State} state @param {About} about @returns {Phrase[]} */
function ofCall({ event, stack, left }, { roles, run }) {
  const { type, how, still } = event;
  const caller = stack.at(left ? -1 : -2);
  const call = (left ?? stack.at(-1))?.title ?? "";
  const values = { call, caller: caller?.title ?? "", value: brief(event.value ?? "") };
  const explores = !event.helper && roles?.[caller?.line ?? 0] === "explore";
  if (how) return [[`say.program.${how}`, values]];
  if (type === "call") return [[explores ? "say.program.explore" : "say.program.call", values]];
  const gives = event.value !== run?.nothing;
  const key = gives ? "say.program.return" : "say.program.done";
  if (!still) return [[key, values]];
  return [[`${key}.still`, { ...values, name: still[0], held: still[1] }]];
}

/** @param {string | number} value */
function brief(value) {
  const text = `${value}`;
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE - 1)}…` : text;
}
