// A Sudoku: its givens, each guess in the colour of its call, and the clash that rejects a digit.

import { range } from "../shell/dom.js";
import { squares } from "./squares.js";

/** @import { Drawn } from "./scene.js" */

/**
 * @param {{given: number[][]}} about
 * @param {{guesses: [row: number, col: number, digit: number, depth: number | null][]}} picture
 * @returns {Drawn}
 */
export function sudokuScene({ given }, { guesses }) {
  const size = given.length;
  const block = Math.sqrt(size);
  const { width, height, numbers, box, write } = squares(size, size);
  const parts = [
    ...numbers,
    ...given.flatMap((digits, row) =>
      digits.flatMap((digit, col) => [
        box(row, col, { class: digit ? "floor fixed" : "floor", "data-square": `${row} ${col}` }),
        ...(digit ? [write(row, col, digit, { class: "digit" })] : []),
      ]),
    ),
    ...guesses.flatMap(([row, col, digit, depth]) => [
      box(row, col, { class: "guessed", depth: depth ?? undefined }),
      write(row, col, digit, { class: "guess", depth: depth ?? undefined }),
    ]),
    ...range(size).map((at) =>
      box(Math.floor(at / block) * block, (at % block) * block, { class: "block" }, block),
    ),
  ];
  /** @param {{kind: string, row: number, col: number, digit: number, with: [number, number]}} clash */
  const spot = ({ kind, row, col, digit, with: other }) => {
    const look = { class: "shared-line" };
    const line =
      kind === "clash-row"
        ? box(row, 0, look, 1, size)
        : kind === "clash-column"
          ? box(0, col, look, size, 1)
          : box(row - (row % block), col - (col % block), look, block);
    const clashing = box(...other, { class: "refused", "data-culprit": true });
    return [line, clashing, write(row, col, digit, { class: "rejected" })];
  };
  const filled = given.map((digits) => [...digits]);
  for (const [row, col, digit] of guesses) filled[row]?.splice(col, 1, digit);
  const rows = filled.map((digits) => digits.join(" ")).join("; ");
  return { width, height, parts, spot, said: ["scene.sudoku.said", { rows }] };
}
