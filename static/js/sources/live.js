// A source whose steps the server makes on request: an algorithm, or a traced program.

import { isSite } from "../shell/address.js";

/**
 * @import { Source } from "../player/types.js"
 * @import { Connection, Message } from "./requests.js"
 */

/**
 * @param {Connection} socket @param {Message} which  the fields that name the source in each request
 * @returns {Source}
 */
export function liveSource(socket, which) {
  /** @type {NonNullable<Source["request"]>} */
  const request = (op, fields, options) => socket.ask({ op, ...which, ...fields }, options);
  return {
    first: 0,
    last: Infinity,
    which,
    // A program's steps take longer to explain, so a jump asks for fewer. A site has its replies ready.
    chunk: (which.problem || which.program) && !isSite ? 25 : undefined,
    request,
    describe: async (options) => (await request("describe", {}, options)).source,
    overview: async (options) => (await request("overview", {}, options)).overview,
    async steps(from, count, options) {
      const { state, events } = await request("steps", { from, count, detail: true }, options);
      return { state, events };
    },
  };
}
