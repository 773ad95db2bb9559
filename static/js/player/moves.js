// A debugger's moves. The source finds where each one lands.

import { pythonLine } from "./translation.js";

/**
 * @import { Phrase } from "../shell/i18n.js"
 * @import { Player } from "./player.js"
 */

/** Moves one stride forward or back. @param {Player} player @param {number} direction */
export function step(player, direction) {
  if (player.mayLook(direction)) return player.show((player.shown?.state.step ?? 0) + direction);
  return player.move(async (options, { state, buffer }) => {
    let target = state.step + direction;
    const { playback } = player;
    while (playback.stride !== "every" && (await buffer.reach(target, options)) === target) {
      const event = buffer.event(target);
      if (!event || playback.shows(event)) break;
      target += direction;
    }
    return target;
  });
}

/** Steps over or out, and says what was skipped. @param {Player} player @param {"over" | "out"} move */
export async function stepPast(player, move) {
  const trip = await travel(player, { move }, move === "out" ? ["note.noCall"] : undefined);
  if (trip && trip.steps > 1) player.remark(["note.skipped", trip]);
}

/** @param {Player} player @param {"next" | "previous"} move @param {string} kind */
export function seekKind(player, move, kind) {
  return travel(player, { move, kind }, [`note.no.${move}.${kind}`]);
}

/** @param {Player} player */
export async function runToBreakpoint(player) {
  const about = player.shown?.about;
  const lines = (about ? player.breakpoints.lines(about) : []).flatMap(
    (line) => pythonLine(about, line) ?? about?.stops[line]?.map((stop) => pythonLine(about, stop)),
  );
  const squares = about ? player.breakpoints.squares(about) : [];
  if (!lines.length && !squares.length) return player.remark(["note.noBreakpoints"]);
  const trip = await travel(player, { move: "breakpoint", lines, squares }, ["note.neverHit"]);
  if (trip) player.noteBreakpoint();
}

/** @param {Player} player @param {number} number */
export function goToSolution(player, number) {
  return player.move(async (options, { buffer }) => {
    const reply = await buffer.source.request?.("solutions", { first: number, count: 1 }, options);
    const found = reply?.solutions[0];
    if (!found) player.remark(["note.noSuchSolution", { number }]);
    return found?.step ?? null;
  });
}

/** Goes to the call that has these queens above it. @param {Player} player @param {number[]} queens */
export function goToCall(player, queens) {
  return player.move(async (options, { buffer, about }) => {
    const reply = await buffer.source.request?.("locate", { queens }, options);
    return reply ? reply.step + (about.marks ? 2 : 1) : null;
  });
}

/**
 * Gives what lies between the two steps, if the move got there.
 * @param {Player} player @param {object} fields @param {Phrase | undefined} nowhere
 */
async function travel(player, fields, nowhere) {
  let from = { step: 0, calls: 0, solutions: 0 };
  /** @type {number | null} */
  let target = null;
  await player.move(async (options, { state, buffer }) => {
    from = { ...state };
    // An unfinished count reports its own progress; a long search shows that it is running.
    const slow = setTimeout(() => player.waiting ?? options.onProgress?.(0), 300);
    try {
      const reply = await buffer.source.request?.("find", { from: state.step, ...fields }, options);
      target = reply?.step ?? null;
    } finally {
      clearTimeout(slow);
    }
    if (target === null && nowhere) player.remark(nowhere);
    return target;
  });
  const to = player.shown?.state;
  if (!to || to.step !== target) return undefined;
  return {
    steps: to.step - from.step,
    calls: to.calls - from.calls,
    solutions: to.solutions - from.solutions,
  };
}

/** Returns the calls that a call makes. A saved page has only those of its own steps. @param {import("./player.js").Player} player @param {number} from */
export async function branchesOf(player, from) {
  const source = player.shown?.buffer.source;
  if (source?.request) return (await source.request("branches", { from })).nodes;
  const nodes = source?.branches?.(from);
  if (!nodes) player.remark(["note.notSaved"]);
  return nodes;
}
