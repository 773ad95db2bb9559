// Where the nodes of a tree stand: packed by their outlines, or in the columns of the board.

/**
 * @template Node
 * @typedef {{node: Node, x: number, depth: number, parent?: Placed<Node>}} Placed
 */

/**
 * A subtree, with its edges level by level.
 * @template Node
 * @typedef {{placed: Placed<Node>[], left: number[], right: number[]}} Shape
 */

/**
 * Places each node in its board column, one level for each row, so that none ever moves.
 * Only one node of a level may have children.
 * @template {{label: string, children: Node[]}} Node
 * @param {Node} root @param {number} n @param {number} slot  the width of a column
 */
export function inColumns(root, n, slot) {
  /** @type {Placed<Node>[]} */
  const placed = [{ node: root, x: 0, depth: 0 }];
  for (const parent of placed) {
    for (const node of parent.node.children) {
      const x = (Number(node.label) - (n - 1) / 2) * slot;
      placed.push({ node, x, depth: parent.depth + 1, parent });
    }
  }
  return { placed, left: (-n * slot) / 2, right: (n * slot) / 2, levels: n + 1 };
}

/**
 * Places each subtree as close to its left neighbour as it fits. The root is first, at x = 0.
 * @template {{children: Node[]}} Node
 * @param {Node} root @param {(node: Node) => number} widthOf
 */
export function packed(root, widthOf) {
  /** @param {Node} node @param {number} depth @param {Placed<Node> | undefined} parent @returns {Shape<Node>} */
  function shape(node, depth, parent) {
    /** @type {Placed<Node>} */
    const self = { node, x: 0, depth, parent };
    const own = widthOf(node);
    /** @type {Shape<Node>} */
    const row = { placed: [], left: [], right: [] };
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

/** @param {Shape<unknown>} shape @param {number} by */
function shift(shape, by) {
  for (const spot of shape.placed) spot.x += by;
  shape.left = shape.left.map((edge) => edge + by);
  shape.right = shape.right.map((edge) => edge + by);
}
