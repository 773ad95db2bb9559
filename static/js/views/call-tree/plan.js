// Whether a tree of calls is drawn whole or folded, and its arrangement either way.

import { changes } from "../../shell/dom.js";
import { language } from "../../shell/i18n.js";
import { arrange, LOWEST_LEVEL } from "./arrange.js";
import { foldedTree, wholeCallTree } from "./nodes.js";

/**
 * @import { About, Branch, State } from "../../player/types.js"
 * @import { Arrangement, Room } from "./arrange.js"
 */

const ALWAYS_WHOLE = 70; // calls and crosses; a larger tree is whole only if it can be read so

/** Gives a function that arranges a step's tree. A whole one is arranged once, so no node moves. */
export function planner() {
  const newRoom = changes();
  /** @type {Arrangement | undefined} */
  let whole;
  /** Where only the crosses do not fit, the calls are whole once the search is over. @type {Arrangement | undefined} */
  let afterwards;
  /** @param {State} state @param {About} about @param {Room} room @param {Map<number, Branch[]>} [unfolded] */
  return (state, about, room, unfolded = new Map()) => {
    const { whole: roots, count = 0, rejected = 0 } = about.calls ?? {};
    if (newRoom(about, room.width, room.height, room.least, language())) {
      /** @param {number} crosses */
      const ifReadable = (crosses) => {
        const all = roots ? arrange(wholeCallTree(roots, crosses > 0), about, room) : undefined;
        return all && all.scale < room.least && count + crosses > ALWAYS_WHOLE ? undefined : all;
      };
      whole = ifReadable(rejected);
      afterwards = !whole && rejected ? ifReadable(0) : undefined;
    }
    if (afterwards && state.step > (roots?.at(-1)?.end ?? 0)) return afterwards;
    const levels = Math.max(4, Math.floor(room.height / room.least / 1.15 / LOWEST_LEVEL));
    return (
      whole ?? arrange(foldedTree(state, levels, unfolded, about.calls ?? {}), about, room, levels)
    );
  };
}
