// The queen, in a square of 100 by 100. Her crown has room for her number, around (50, 59).

import { svg } from "../../shell/dom.js";

/** Returns the path of a pearl. It goes clockwise like the crown, or their overlap would be a hole. @param {number} x @param {number} y */
const pearl = (x, y) => `M${x - 5} ${y}a5 5 0 1 1 10 0a5 5 0 1 1-10 0z`;

export const QUEEN_PATH = [
  "M26 76L13 30l18 15l0-24l12 19l7-23l7 23l12-19l0 24l18-15L74 76z",
  "M28 80h44a4 4 0 0 1 0 8H28a4 4 0 0 1 0-8z",
  ...[pearl(13, 28), pearl(31, 19), pearl(50, 15), pearl(69, 19), pearl(87, 28)],
].join("");

export function queenIcon() {
  return svg(
    "svg",
    { viewBox: "0 0 100 100", class: "queen", "aria-hidden": "true" },
    svg("path", { d: QUEEN_PATH }),
  );
}
