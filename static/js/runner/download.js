// Fetches the runtime for the sandbox. Each file has its hash in its name, so the browser keeps it.

import { siteUrl } from "../shell/address.js";
import { embedded } from "../shell/dom.js";
import { pause, retrying } from "../shell/retry.js";
import { joined } from "./bytes.js";

/** Lists the files by name. A `packed` one is gzip with no header to say so. @typedef {Record<string, {path: string, bytes: number, packed?: boolean}>} Manifest */

const WAIT = 202;
const TURN_MS = 3000;

/** @type {any} */
let fetched;

/** Returns the list of the runtime's files. @returns {{sandbox: string, editor: string, files: Manifest, saved: string, replies: Record<string, Record<number, string>>}} */
export function runtime() {
  return fetched ?? embedded("#runtime");
}

/** Makes `runtime` work on a page that seldom needs it, and so was not sent it. */
export async function fetchRuntime() {
  if (document.querySelector("#runtime")) return;
  fetched ??= await retrying(async () => new Response(await bodyOf("/runtime.json")).json());
}

/** Downloads the runtime one file at a time, so that the page's own requests find a connection. @param {(done: number) => void} onProgress */
export async function downloadRuntime(onProgress) {
  const entries = Object.entries(runtime().files);
  const total = entries.reduce((sum, [, { bytes }]) => sum + bytes, 0);
  let done = 0;
  /** @type {Record<string, ArrayBuffer>} */
  const files = {};
  for (const [name, { path, packed, bytes }] of entries) {
    files[name] = await retrying(async (tries) => {
      const reader = (await bodyOf(path, packed, tries ? "reload" : "default")).getReader();
      const pieces = [];
      let got = 0;
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        pieces.push(read.value);
        got += read.value.length;
        onProgress(Math.min(1, (done + got) / total));
      }
      // A hotspot's sign-in page can come in a file's place.
      if (got !== bytes) throw new Error(`${name} arrived damaged`);
      return joined(pieces).buffer;
    });
    done += bytes;
  }
  return files;
}

/** Returns a file's body. In a class downloads take turns, so it retries when told to wait. @param {string} path @param {boolean} [packed] @param {RequestCache} [cache] */
export async function bodyOf(path, packed, cache) {
  for (;;) {
    const response = await fetch(siteUrl(path), { cache });
    if (response.ok && response.body && response.status !== WAIT)
      return packed ? response.body.pipeThrough(new DecompressionStream("gzip")) : response.body;
    if (response.status !== WAIT) throw new Error(`${path}: ${response.status}`);
    await pause(TURN_MS * (0.5 + Math.random()));
  }
}
