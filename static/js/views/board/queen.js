// The queen, in a square of 100 by 100.

import { svg } from "../../shell/dom.js";

/** @param {number} x @param {number} y */
const pearl = (x, y) => `M${x - 5} ${y}a5 5 0 1 0 10 0a5 5 0 1 0-10 0z`;

export const QUEEN_PATH = [
  "M27 68L16 33l17 17l-1-27l13 23l5-28l5 28l13-23l-1 27l17-17L73 68z",
  "M28 72h44a4.5 4.5 0 0 1 0 9H28a4.5 4.5 0 0 1 0-9z",
  ...[pearl(15, 30), pearl(31, 20), pearl(50, 16), pearl(69, 20), pearl(85, 30)],
].join("");

export function queenIcon() {
  return svg(
    "svg",
    { viewBox: "0 -2 100 100", class: "queen", "aria-hidden": "true" },
    svg("path", { d: QUEEN_PATH }),
  );
}
