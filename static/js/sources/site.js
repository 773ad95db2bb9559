// A static site's connection: replies that were written at export, and the worker for all others.

import { bodyOf, runtime } from "../runner/download.js";
import { WorkerConnection } from "./worker.js";

/**
 * @import { RequestOptions } from "../player/types.js"
 * @import { Message } from "./requests.js"
 */

const PART = 2000; // steps in one file, as in solver/service/ahead.py
const PATIENCE_MS = 300;

export class SiteConnection {
  #index = runtime().replies;
  /** @type {Map<string, Promise<Record<string, Message>>>} */
  #parts = new Map();
  /** @type {WorkerConnection | undefined} */
  #worker;

  constructor() {
    // Who only looks at a page, or scrolls past it in their notes, needs no Python.
    for (const type of ["pointerup", "keyup"])
      addEventListener(type, () => this.#python, { once: true });
  }

  get #python() {
    this.#worker ??= new WorkerConnection();
    return this.#worker;
  }

  /** @param {Message} message @param {RequestOptions} [options] */
  async ask(message, options = {}) {
    const { algorithm, n, problem, input, variant, program, ...request } = message;
    const part = request.op === "steps" && request.count ? Math.floor(request.from / PART) : 0;
    const path = this.#index[keyOf({ algorithm, n, problem, input, variant, program })]?.[part];
    const reply = path && (await this.#read(path))[keyOf(request)];
    options.signal?.throwIfAborted();
    if (reply) return structuredClone(reply);
    // The worker cannot report while it works.
    const timer = setTimeout(
      () => this.#python.phase.name === "ready" && options.onProgress?.(0),
      PATIENCE_MS,
    );
    return this.#python.ask(message, options).finally(() => clearTimeout(timer));
  }

  /** Reads a file of replies. If that fails, the worker answers, and it is tried again next time. @param {string} path */
  #read(path) {
    const reading =
      this.#parts.get(path) ??
      bodyOf(path, true)
        .then((body) => new Response(body).json())
        .catch(() => {
          this.#parts.delete(path);
          return {};
        });
    this.#parts.set(path, reading);
    return reading;
  }
}

/** @param {Message} fields */
function keyOf(fields) {
  const pairs = Object.entries(fields).filter(([, value]) => value !== undefined && value !== null);
  return JSON.stringify(pairs.sort(([first], [other]) => (first < other ? -1 : 1)));
}
