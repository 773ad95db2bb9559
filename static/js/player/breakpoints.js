// Where playing stops: on a line of the listing, or when a queen lands on a square.

import { kindOf } from "./state.js";

/** @import { About, Square, Step } from "./types.js" */

const MOST_SQUARES = 16;

export class Breakpoints {
  /** @type {number[]} */
  lines = [];
  /** @type {Square[]} */
  squares = [];

  get any() {
    return this.lines.length + this.squares.length > 0;
  }

  /** @param {number} line */
  toggleLine(line) {
    const others = this.lines.filter((other) => other !== line);
    this.lines = others.length < this.lines.length ? others : [...others, line];
  }

  /** Past the limit, the oldest goes. @param {Square} square */
  toggleSquare(square) {
    const others = this.squares.filter(([row, col]) => row !== square[0] || col !== square[1]);
    const removed = others.length < this.squares.length;
    this.squares = removed ? others : [...others, square].slice(-MOST_SQUARES);
  }

  clear() {
    this.lines = [];
    this.squares = [];
  }

  /** @param {Step} event @param {About} about */
  hit(event, about) {
    if (!this.any) return false;
    const landed = ([row, col] = [0, 0]) => row === event.row && col === event.col;
    if (kindOf(event) === "place" && this.squares.some(landed)) return true;
    if (about.kind === "program")
      return event.type === "line" && this.lines.includes(event.line ?? 0);
    const stops = this.lines.flatMap((line) => about.stops[line] ?? []);
    return stops.some((line) => line === event.line || line === event.via);
  }
}
