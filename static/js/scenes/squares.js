// A grid of squares with numbered rows and columns, for the scenes that have one.

import { range, svg } from "../shell/dom.js";

/** @import { Attributes } from "../shell/dom.js" */

const [LONGER_SIDE, MARGIN] = [360, 22];

/** @param {number} rows @param {number} cols */
export function squares(rows, cols) {
  const side = LONGER_SIDE / Math.max(rows, cols, 3);
  /** Returns the middle of a row or a column. @param {number} index */
  const at = (index) => MARGIN + side * (index + 0.5);
  return {
    side,
    at,
    width: at(cols - 0.5) + 8,
    height: at(rows - 0.5) + 8,
    numbers: [
      ...range(rows).map((row) => svg("text", { class: "index", x: 9, y: at(row) }, `${row}`)),
      ...range(cols).map((col) => svg("text", { class: "index", x: at(col), y: 9 }, `${col}`)),
    ],
    /** @param {number} row @param {number} col @param {Attributes} attributes @param {number} [high] @param {number} [wide] */
    box(row, col, attributes, high = 1, wide = high) {
      const corner = { x: at(col - 0.5), y: at(row - 0.5) };
      return svg("rect", { ...corner, width: side * wide, height: side * high, ...attributes });
    },
    /** @param {number} row @param {number} col @param {string | number} text @param {Attributes} attributes */
    write(row, col, text, attributes) {
      const place = { x: at(col), y: at(row), "font-size": side * 0.56 };
      return svg("text", { ...place, ...attributes }, `${text}`);
    },
  };
}
