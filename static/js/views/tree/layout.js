// Packs each subtree as close to its left neighbour as their outlines allow.

/**
 * @import { Node } from "./nodes.js"
 * @typedef {{node: Node, x: number, depth: number, parent?: Placed}} Placed
 * @typedef {{placed: Placed[], left: number[], right: number[]}} Shape  with its edges, level by level
 */

/**
 * Gives every node a place, the root first and at x = 0.
 * @param {Node} root @param {(node: Node) => number[]} widths  on its own level, and on those below
 */
export function layOut(root, widths) {
  /** @param {Node} node @param {number} depth @param {Placed | undefined} parent @returns {Shape} */
  function shape(node, depth, parent) {
    /** @type {Placed} */
    const self = { node, x: 0, depth, parent };
    const [own = 0, ...under] = widths(node);
    /** @type {Shape} */
    const row = {
      placed: [],
      left: under.map((width) => -width / 2),
      right: under.map((width) => width / 2),
    };
    let last = 0;
    for (const child of node.children) {
      const next = shape(child, depth + 1, self);
      last = Math.max(0, ...next.left.map((edge, level) => (row.right[level] ?? -Infinity) - edge));
      shift(next, last);
      row.placed.push(...next.placed);
      row.left = [...row.left, ...next.left.slice(row.left.length)];
      row.right = [...next.right, ...row.right.slice(next.right.length)];
    }
    shift(row, -last / 2);
    return {
      placed: [self, ...row.placed],
      left: [-own / 2, ...row.left],
      right: [own / 2, ...row.right],
    };
  }
  const { placed, left, right } = shape(root, 0, undefined);
  return { placed, left: Math.min(...left), right: Math.max(...right), levels: left.length };
}

/** @param {Shape} shape @param {number} by */
function shift(shape, by) {
  for (const one of shape.placed) one.x += by;
  shape.left = shape.left.map((edge) => edge + by);
  shape.right = shape.right.map((edge) => edge + by);
}
