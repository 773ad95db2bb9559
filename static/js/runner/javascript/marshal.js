// Writes values in Python's `marshal` format, version 2, in which a trace's records are kept.

const UTF8 = new TextEncoder();
const MOST_ENCODED = 2000;
/** Names come again and again, and encoding one takes longer than all else in a step. @type {Map<string, Uint8Array>} */
const encoded = new Map();

/** @param {string} text */
function bytesOf(text) {
  let bytes = encoded.get(text);
  if (!bytes) {
    if (encoded.size > MOST_ENCODED) encoded.clear();
    bytes = UTF8.encode(text);
    if (text.length < 40) encoded.set(text, bytes);
  }
  return bytes;
}

export class Marshal {
  #bytes = new Uint8Array(4096);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;

  /** Gives what has been written, and begins again. */
  take() {
    const taken = this.#bytes.slice(0, this.#length);
    this.#length = 0;
    return taken;
  }

  /** Writes a value with no content: `N` for None, `.` for an ellipsis, `0` for the end of a dict. @param {string} code */
  mark(code) {
    this.#reserve(9);
    this.#bytes[this.#length++] = code.charCodeAt(0);
  }

  /** Writes the start of a tuple `(`, a list `[` or a set `<`. @param {string} code @param {number} count */
  open(code, count) {
    this.mark(code);
    this.#view.setInt32(this.#length, count, true);
    this.#length += 4;
  }

  /** Writes a value. An array becomes a tuple, and a whole number an int. @param {unknown} value */
  write(value) {
    if (typeof value === "number") this.#number(value);
    else if (value === null) this.mark("N");
    else if (Array.isArray(value)) {
      this.open("(", value.length);
      for (const entry of value) this.write(entry);
    } else if (typeof value === "boolean") this.mark(value ? "T" : "F");
    else if (typeof value === "bigint") this.#long(value);
    else if (value instanceof Uint8Array) this.#sized("s", value);
    else this.#sized("u", bytesOf(`${value}`));
  }

  /** @param {number} value */
  #number(value) {
    if ((value | 0) === value) this.open("i", value);
    else if (Number.isInteger(value)) this.#long(BigInt(value));
    else {
      this.mark("g");
      this.#view.setFloat64(this.#length, value, true);
      this.#length += 8;
    }
  }

  /** Writes a large integer, in digits of 15 bits. @param {bigint} value */
  #long(value) {
    const digits = [];
    for (let rest = value < 0 ? -value : value; rest; rest >>= 15n)
      digits.push(Number(rest & 32767n));
    this.open("l", value < 0 ? -digits.length : digits.length);
    this.#reserve(2 * digits.length);
    for (const digit of digits) {
      this.#view.setUint16(this.#length, digit, true);
      this.#length += 2;
    }
  }

  /** @param {string} code @param {Uint8Array} content */
  #sized(code, content) {
    this.open(code, content.length);
    this.#reserve(content.length);
    this.#bytes.set(content, this.#length);
    this.#length += content.length;
  }

  /** @param {number} more */
  #reserve(more) {
    if (this.#length + more <= this.#bytes.length) return;
    const larger = new Uint8Array(2 * (this.#length + more));
    larger.set(this.#bytes);
    [this.#bytes, this.#view] = [larger, new DataView(larger.buffer)];
  }
}
