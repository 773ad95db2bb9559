// How a program is looked at, as an address says it: its size, its board, and the variables drawn.

import { choiceParameter, integerParameter, parameter } from "../shell/address.js";
import { offered } from "../shell/page.js";

/** What is left out is the server's choice. @typedef {{size?: number, board?: string, transpose?: boolean, draw?: string[]}} ProgramView */

/** @param {string} size  the name of its parameter @returns {ProgramView} */
export function programViewInAddress(size) {
  const turned =
    parameter("transpose") && choiceParameter("transpose", ["0", "1", "false", "true"], "0");
  const draws = new URLSearchParams(location.search).has("draw");
  return {
    size: parameter(size) ? integerParameter(size, 4, 1, offered().maxN) : undefined,
    board: parameter("board"),
    transpose: turned ? ["1", "true"].includes(turned) : undefined,
    draw: draws ? (parameter("draw")?.split(/[\s,]+/) ?? []) : undefined,
  };
}

/** @param {ProgramView} view */
export function programViewParameters({ size, board, transpose, draw }) {
  const turned = transpose === undefined ? undefined : Number(transpose);
  return { n: size, board, transpose: turned, draw: draw?.join(" ") };
}
