// A source whose steps the server makes on request: an algorithm, or a traced program.

/**
 * @import { Source } from "../player/types.js"
 * @import { Message, Socket } from "./socket.js"
 */

/**
 * @param {Socket} socket @param {Message} which  the fields that name the source in each request
 * @returns {Source}
 */
export function liveSource(socket, which) {
  /** @type {NonNullable<Source["request"]>} */
  const request = (op, fields, ask) => socket.ask({ op, ...which, ...fields }, ask);
  return {
    first: 0,
    last: Infinity,
    request,
    describe: async (ask) => (await request("describe", {}, ask)).source,
    overview: async (ask) => (await request("overview", {}, ask)).overview,
    async steps(from, count, ask) {
      const { state, events } = await request("steps", { from, count, detail: true }, ask);
      return { state, events };
    },
  };
}
