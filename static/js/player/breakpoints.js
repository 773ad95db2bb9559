// Where playing stops: on a line of the listing, or when a queen lands on a square.
// They outlive the search that they were set in: in another algorithm or language, a line's breakpoint stands
// on the line that does the same job.

import { kindOf } from "./state.js";
import { pythonLine } from "./translation.js";

/**
 * @import { About, Square, Step } from "./types.js"
 * @typedef {{listing: string, line: number, job?: string}} LineBreakpoint  `job` is a kind of step
 */

const MOST_SQUARES = 16;

export class Breakpoints {
  onChange = () => {};
  /** @type {LineBreakpoint[]} */
  #lines = [];
  /** @type {Square[]} */
  #squares = [];

  /** @param {About} about */
  lines(about) {
    return this.#lines.flatMap((breakpoint) => lineIn(about, breakpoint) ?? []);
  }

  /** @param {About} about */
  squares({ n }) {
    return this.#squares.filter((square) => Math.max(...square) < n);
  }

  /** @param {number} line @param {About} about */
  toggleLine(line, about) {
    if (!about.stops[line]) return;
    const others = this.#lines.filter((other) => lineIn(about, other) !== line);
    /** @param {number | undefined} at */
    const jobOf = (at) => Object.keys(about.lines).find((kind) => about.lines[kind] === at);
    const job = jobOf(line) ?? jobOf(about.stops[line][0]);
    const python = about.translation && pythonLine(about, line);
    const added = {
      listing: python ? about.algorithm : listingOf(about),
      line: python || line,
      job,
    };
    this.#lines = others.length < this.#lines.length ? others : [...others, added];
    this.onChange();
  }

  /** Replaces the lines' breakpoints, for an editor in which they move with their lines. @param {number[]} lines @param {About} about */
  placeLines(lines, about) {
    this.#lines = lines.map((line) => ({ listing: listingOf(about), line }));
    this.onChange();
  }

  /** Adds or removes a square's breakpoint. Past the limit, the oldest is dropped. @param {Square} square */
  toggleSquare(square) {
    const others = this.#squares.filter(([row, col]) => row !== square[0] || col !== square[1]);
    const removed = others.length < this.#squares.length;
    this.#squares = removed ? others : [...others, square].slice(-MOST_SQUARES);
    this.onChange();
  }

  clear() {
    [this.#lines, this.#squares] = [[], []];
    this.onChange();
  }

  /** @param {Step} event @param {About} about */
  hit(event, about) {
    const landed = ([row, col] = [0, 0]) => row === event.row && col === event.col;
    if (kindOf(event) === "place" && this.#squares.some(landed)) return true;
    return this.#lines.length > 0 && this.lineHit(event, about) !== undefined;
  }

  /** Returns the line with a breakpoint that this step runs. For a search's helper, that is its call. @param {Step} event @param {About} about */
  lineHit(event, about) {
    if (about.kind === "program" && event.type !== "line" && (event.type !== "call" || event.how))
      return undefined;
    const runs = (/** @type {number} */ stop) => stop === event.line || stop === event.via;
    const line = this.lines(about).find((candidate) => about.stops[candidate]?.some(runs));
    // A search takes no steps inside a helper, so which of its lines ran is not known.
    const isInHelper = line && about.kind === "algorithm" && line > about.mainLines;
    return isInHelper ? about.stops[line]?.find(runs) : line;
  }

  save() {
    return JSON.stringify({ lines: this.#lines, squares: this.#squares });
  }

  /** Takes what `save` gave. Anything else leaves them as they are. @param {string | null} saved */
  restore(saved) {
    try {
      const { lines, squares } = JSON.parse(saved ?? "");
      const numbers = [
        ...lines.map((/** @type {LineBreakpoint} */ breakpoint) => breakpoint.line),
        ...squares.flat(),
      ];
      if (numbers.every(Number.isInteger) && squares.every(Array.isArray)) {
        [this.#lines, this.#squares] = [lines, squares];
      }
    } catch {
      // Nothing was saved, or it is damaged.
    }
  }
}

/** @param {About} about */
function listingOf({ algorithm, language, name, problem }) {
  return (algorithm ? [algorithm, language] : [name, problem?.variant]).filter(Boolean).join(" ");
}

/** @param {About} about @param {LineBreakpoint} breakpoint */
function lineIn(about, { listing, line, job = "" }) {
  const translated = listing === about.algorithm ? about.translation?.lineOf[line] : undefined;
  if (listing !== listingOf(about)) return translated ?? about.lines[job];
  return about.stops[line] ? line : undefined;
}
