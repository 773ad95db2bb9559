// Records each try that a search rejects, as solver/tracing/child/rejections.py does.

import { Marshal } from "./marshal.js";
import { freeze } from "./values.js";

/** @import { Log } from "./log.js" */

const PARTS = 16; // as in solver/languages/line_facts.py

export class Rejections {
  /** The number of the last check that ran, or -1. */
  #check = -1;
  /** The values of that check. @type {[number, unknown][]} */
  #values = [];
  /** The values since then, of checks that are not finished. @type {[number, unknown][]} */
  #parts = [];
  #marshal = new Marshal();

  /** @param {number} number @param {unknown} value */
  keep(number, value) {
    this.#parts.push([number, value]);
    if (number % PARTS) return;
    [this.#check, this.#values, this.#parts] = [number, this.#parts, []];
  }

  /** @param {Log} log @param {number} gate @param {unknown[]} candidate */
  reject(log, gate, candidate) {
    const check = this.#check;
    const own = this.#values.filter(([number, value]) => {
      const isUnchanging = value === null || typeof value !== "object";
      return isUnchanging && number >= check && number < check + PARTS;
    });
    const values = own.map(([number, value]) => [number, freeze(value)]);
    this.#marshal.write([candidate.map((value) => freeze(value)), check, values]);
    log.rejections.push([log.count, gate, this.#marshal.take()]);
    [this.#check, this.#values] = [-1, []];
  }
}
