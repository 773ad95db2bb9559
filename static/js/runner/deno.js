// For `check` and `watch`: Deno runs this with no permissions. A job comes on standard input, and
// its records go to standard output. With the argument `syntax`, the job's tree goes there.

import * as parser from "queenstep-parser";
import { runJob } from "./javascript/run.js";
import { syntaxAsJson } from "./javascript/syntax.js";

const { Deno } = /** @type {any} */ (globalThis);

function readLine() {
  const [decoder, buffer] = [new TextDecoder(), new Uint8Array(65536)];
  let text = "";
  for (let count = 1; count && !text.endsWith("\n"); ) {
    count = Deno.stdin.readSync(buffer) ?? 0;
    text += decoder.decode(buffer.subarray(0, count), { stream: true });
  }
  return text;
}

/** @param {Uint8Array} bytes */
function write(bytes) {
  for (let at = 0; at < bytes.length; ) at += Deno.stdout.writeSync(bytes.subarray(at));
}

const job = JSON.parse(readLine());
if (Deno.args[0] === "syntax") write(new TextEncoder().encode(syntaxAsJson(parser, job.text)));
else runJob(parser, job, write);
Deno.exit();
