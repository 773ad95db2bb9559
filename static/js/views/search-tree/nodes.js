// The search tree at one step, made from the stack and from the branches that have been fetched.

import { range } from "../../shell/dom.js";

/**
 * @import { Branch, Frame, State } from "../../player/types.js"
 *
 * @typedef {object} Node
 * @property {string} label
 * @property {"open" | "done" | "ahead" | "pruned" | "unseen"} status  a pruned node is a rejected try; an
 *   unseen one only keeps its place free
 * @property {number} [step]  of its call
 * @property {Branch} [branch]  once finished
 * @property {number[]} [queens]  for a call that lies ahead
 * @property {Node[]} children
 */

/**
 * Returns the open calls, their finished calls, and the safe squares that they have yet to try.
 * @param {State} state @param {Map<number, Branch[]>} unfolded  children, by their parent's step
 * @returns {Node | undefined}
 */
export function growingTree(state, unfolded) {
  /** @param {Branch} branch @returns {Node} */
  const finished = (branch) => {
    const children = (unfolded.get(branch.step) ?? []).map(finished);
    return { label: branch.label, status: "done", step: branch.step, branch, children };
  };
  const frames = state.stack.length || !state.left ? state.stack : [state.left];
  /** @param {Frame} frame @param {number} depth @returns {Node} */
  const open = (frame, depth) => {
    const inner = frames[depth + 1];
    const children = [...frame.done.map(finished), ...(inner ? [open(inner, depth + 1)] : [])];
    const above = frames.slice(1, depth + 1).map(({ label }) => Number(label));
    for (const col of frame.options?.slice(children.length) ?? []) {
      children.push({ label: `${col}`, status: "ahead", queens: [...above, col], children: [] });
    }
    return { label: frame.label, status: "open", step: frame.step, children };
  };
  return frames[0] && open(frames[0], 0);
}

/**
 * Returns all of a small search, so that no node moves as the tree grows.
 * @param {State} state @param {Branch[]} branches  those of the first call, with all below them
 * @returns {Node}
 */
export function wholeTree({ step: now }, branches) {
  /** @param {Branch} branch @param {boolean} parentOpen @returns {Node} */
  const node = (branch, parentOpen) => {
    const waiting = parentOpen ? "ahead" : "unseen";
    const status = branch.end <= now ? "done" : branch.step <= now ? "open" : waiting;
    const children = (branch.children ?? []).map((child) => node(child, status === "open"));
    return { label: branch.label, status, step: branch.step, branch, children };
  };
  return {
    label: "",
    status: "open",
    step: 1,
    children: branches.map((branch) => node(branch, now > 0)),
  };
}

/**
 * Gives each call that is drawn open a child for every column: the rejected tries join its calls.
 * @param {Node} node @param {State} state @param {number} n
 * @param {(node: Node) => boolean} opens  whether a call that is not running shows its tries
 * @returns {Node}
 */
export function withTries(node, state, n, opens, depth = 0) {
  const running = node.status === "open" && (node.step ?? Infinity) <= state.step;
  if (depth === n || !(running || opens(node))) return node;
  const last = running ? (state.stack[depth] ?? state.left)?.vars.col : node.status === "done" && n;
  const tried = typeof last === "number" ? last : -1;
  let step = node.step ?? 0;
  const children = range(n).map((col) => {
    const call = node.children.find(({ label }) => label === `${col}`);
    step = call?.branch ? call.branch.end + 1 : step + 1; // a finished call is followed by its undo
    if (!call) {
      const status = /** @type {Node["status"]} */ (col <= tried ? "pruned" : "unseen");
      return { label: `${col}`, status, step, children: [] };
    }
    const placed = call.status === "ahead" && state.squares[depth]?.[1] === col;
    const inner = withTries(call, state, n, opens, depth + 1);
    return placed ? { ...inner, status: /** @type {const} */ ("open") } : inner;
  });
  return { ...node, children };
}

/** Returns whether this is a finished call whose calls are not drawn. @param {Node} node */
export function isFolded({ status, branch, children }) {
  return status === "done" && (branch?.calls ?? 0) > 1 && !children.length;
}
