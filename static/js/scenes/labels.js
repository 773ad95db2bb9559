// The small labels of the pictures of data: a variable's tag, and a finished call's answer.

import { svg } from "../shell/dom.js";
import { textColumns } from "../shell/text.js";

const CHARACTER = 0.61; // the width of one, against the size of the type
export const LABEL_TYPE = 13;

/** @param {string} text @param {number} size  of its type */
export function widthOf(text, size) {
  return widthOfCount(textColumns(text), size);
}

/** @param {number} count  of characters @param {number} size */
export function widthOfCount(count, size) {
  return count * size * CHARACTER;
}

/** Draws a text in a rounded box, centred on a point. @param {string} kind @param {string} text @param {number} x @param {number} y @param {number | null} depth */
export function badge(kind, text, x, y, depth) {
  const width = widthOf(text, LABEL_TYPE) + 12;
  return svg(
    "g",
    { class: kind, depth: depth ?? undefined },
    svg("rect", {
      x: x - width / 2,
      y: y - 9.5,
      width,
      height: 19,
      rx: kind === "answer" ? 9.5 : 5,
    }),
    svg("text", { x, y, "font-size": LABEL_TYPE }, text),
  );
}

/** Gives each shown index its column, with a narrow gap where some are left out. @param {number[]} shown @param {number} count @param {number} pitch */
export function columnsOf(shown, count, pitch, gap = 26) {
  /** @type {Map<number, number>} */
  const starts = new Map();
  const gaps = [];
  let [end, next] = [0, 0];
  for (const at of [...shown, count]) {
    if (at > next) {
      gaps.push(end + gap / 2);
      end += gap;
    }
    starts.set(at, end);
    if (at < count) end += pitch;
    next = at + 1;
  }
  return { starts, gaps, end };
}
