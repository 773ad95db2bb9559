// The records of one run, as solver/tracing/records.py describes them. They go out as they come.

import { Marshal } from "./marshal.js";
import { writeTokens } from "./values.js";

const CHUNK = 500;
const MOST_BYTES = 30_000_000;

export class Log {
  count = 0;
  /** @type {unknown[][]} */
  #steps = [];
  /** A batch holds this many steps. It starts small, since early steps matter most. */
  #room = 1;
  #bytes = 0;
  /** These records are sent with the next steps. @type {unknown[][]} */
  objects = [];
  /** @type {unknown[][]} */
  rejections = [];
  #marshal = new Marshal();
  #send;
  #mostSteps;

  /** @param {(record: Uint8Array, tag: string) => void} send @param {number} mostSteps */
  constructor(send, mostSteps) {
    this.#send = send;
    this.#mostSteps = mostSteps;
  }

  get full() {
    return this.count >= this.#mostSteps || this.#bytes > MOST_BYTES;
  }

  /** @param {string} tag @param {unknown} [content] */
  write(tag, content = null) {
    this.#marshal.write([tag, content]);
    const record = this.#marshal.take();
    this.#bytes += record.length;
    this.#send(record, tag);
  }

  /** @param {unknown[]} tokens  of the pair */
  result(tokens) {
    this.#marshal.open("(", 2);
    this.#marshal.write("result");
    writeTokens(this.#marshal, tokens);
    this.#send(this.#marshal.take(), "result");
  }

  /** @param {unknown[]} step @param {boolean} urgent */
  step(step, urgent) {
    this.count += 1;
    if (this.#steps.push(step) >= this.#room || urgent) this.flush();
  }

  flush() {
    if (this.objects.length) this.write("objects", this.objects.splice(0));
    if (this.rejections.length) this.write("rejections", this.rejections.splice(0));
    this.#marshal.write(this.#steps);
    this.write("steps", [this.#steps.length, this.#marshal.take()]);
    this.#steps = [];
    this.#room = Math.min(CHUNK, (this.count >> 4) + 1);
  }
}
