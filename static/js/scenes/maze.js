// A maze. The path is the open calls; a square that was given up keeps a cross.

import { svg } from "../shell/dom.js";
import { squares } from "./squares.js";

/** @import { Drawn } from "./scene.js" */

/**
 * @param {{grid: number[][]}} about
 * @param {{path: [row: number, col: number, depth: number][], dead: [number, number][], solved: boolean}} picture
 * @returns {Drawn}
 */
export function mazeScene({ grid }, { path, dead, solved }) {
  const [rows, cols] = [grid.length, grid[0]?.length ?? 0];
  const { side, at, width, height, numbers, box, write } = squares(rows, cols);
  /** @param {number} row @param {number} col @param {string} kind */
  const cross = (row, col, kind) => {
    const arm = side * 0.14;
    const d = `M${at(col) - arm} ${at(row) - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
    return svg("path", { class: kind, d });
  };
  const [x, y, flag] = [at(cols - 1) - side * 0.14, at(rows - 1) + side * 0.28, side * 0.56];
  const parts = [
    ...numbers,
    ...grid.flatMap((cells, row) =>
      cells.map((wall, col) =>
        box(row, col, { class: wall ? "wall" : "floor", "data-square": `${row} ${col}` }),
      ),
    ),
    svg("path", {
      class: "goal",
      d: `M${x} ${y}v${-flag}l${flag * 0.7} ${flag * 0.25}L${x} ${y - flag / 2}`,
    }),
    ...dead.flatMap(([row, col]) => [
      box(row, col, { class: "given-up" }),
      cross(row, col, "dead"),
    ]),
    ...(solved ? path.map(([row, col]) => box(row, col, { class: "way-out" })) : []),
    ...path.slice(1).map(([row, col, depth], before) => {
      const [fromRow = 0, fromCol = 0] = path[before] ?? [];
      const d = `M${at(fromCol)} ${at(fromRow)}L${at(col)} ${at(row)}`;
      return svg("path", { class: "trail", depth, "stroke-width": side * 0.16, d });
    }),
    ...path.flatMap(([row, col, depth], place) => [
      svg("circle", { class: "stone", depth, cx: at(col), cy: at(row), r: side * 0.24 }),
      write(row, col, place, { class: "on-stone", "font-size": side * 0.26 }),
    ]),
    ...path.slice(-1).map(([row, col]) => {
      const transform = `translate(${at(col)} ${at(row)})`;
      return svg("circle", { class: "walker", "data-piece": "walker", transform, r: side * 0.32 });
    }),
  ];
  /** Draws a refused square. One outside the maze is marked on the edge that it lies behind. @param {{row: number, col: number}} refused */
  const spot = ({ row, col }) => {
    const [r, c] = [
      Math.max(-0.5, Math.min(rows - 0.5, row)),
      Math.max(-0.5, Math.min(cols - 0.5, col)),
    ];
    if (r === row && c === col) return [box(row, col, { class: "refused" })];
    const [across, down] = r === row ? [0, side] : [side, 0];
    const d = `M${at(c) - across / 2} ${at(r) - down / 2}l${across} ${down}`;
    return [svg("path", { class: "refused edge-of", d })];
  };
  const way = path.map(([row, col]) => `(${row}, ${col})`).join(" ");
  return { width, height, parts, spot, said: ["scene.maze.said", { way, dead: dead.length }] };
}
