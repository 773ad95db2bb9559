// Fetches the runtime for the sandbox. Each file has its hash in its name, so the browser keeps it.

import { siteUrl } from "../shell/address.js";
import { embedded } from "../shell/dom.js";
import { joined } from "./bytes.js";

/** By the file's name. One that is `packed` is gzip with no header to say so. @typedef {Record<string, {path: string, bytes: number, packed?: boolean}>} Manifest */

const WAIT = 202;
const TURN_MS = 3000;

/** The last two are a static site's. @returns {{sandbox: string, editor: string, files: Manifest, saved: string, replies: Record<string, Record<number, string>>}} */
export function runtime() {
  return embedded("#runtime");
}

/** One after another, so that the page's own requests always find a connection. @param {(done: number) => void} onProgress */
export async function download(onProgress) {
  const entries = Object.entries(runtime().files);
  const total = entries.reduce((sum, [, { bytes }]) => sum + bytes, 0);
  let done = 0;
  /** @type {Record<string, ArrayBuffer>} */
  const files = {};
  for (const [name, { path, packed }] of entries) {
    const reader = (await bodyOf(path, packed)).getReader();
    const pieces = [];
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      pieces.push(read.value);
      done += read.value.length;
      onProgress(done / total);
    }
    files[name] = joined(pieces).buffer;
  }
  return files;
}

/** In a class, downloads take turns. @param {string} path @param {boolean} [packed] */
export async function bodyOf(path, packed) {
  for (;;) {
    const response = await fetch(siteUrl(path));
    if (response.ok && response.body && response.status !== WAIT)
      return packed ? response.body.pipeThrough(new DecompressionStream("gzip")) : response.body;
    if (response.status !== WAIT) throw new Error(`${path}: ${response.status}`);
    await new Promise((resolve) => setTimeout(resolve, TURN_MS * (0.5 + Math.random())));
  }
}
