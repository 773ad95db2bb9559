// An input that is code, which the server will not run, is played in the page's own sandbox.

import { fetchRuntime } from "../runner/download.js";
import { Refusal } from "./requests.js";
import { WorkerConnection } from "./worker.js";

/**
 * @import { RequestOptions } from "../player/types.js"
 * @import { Connection, Message } from "./requests.js"
 */

/** @type {Set<string>} */
const refused = new Set();
/** @type {WorkerConnection | undefined} */
let worker;

/** @param {Message} which */
export function isSandboxed(which) {
  return refused.has(keyOf(which));
}

/** @param {Connection} server @param {Message} message @param {RequestOptions} [options] */
export async function askWithFallback(server, message, options) {
  if (!isSandboxed(message)) {
    try {
      return await server.ask(message, options);
    } catch (error) {
      if (!(error instanceof Refusal && error.needsSandbox)) throw error;
      refused.add(keyOf(message));
    }
  }
  await fetchRuntime();
  worker ??= new WorkerConnection();
  return worker.ask(message, options);
}

/** @param {Message} which */
function keyOf({ problem, input }) {
  return JSON.stringify([problem, input]);
}
