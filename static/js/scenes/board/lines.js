// What is drawn over the squares: a line from each attacking queen, and a band around the row in hand.

import { changes, fill, set, svg } from "../../shell/dom.js";
import { attackersOf } from "./describe.js";
import { bandOf } from "./picture.js";

/**
 * @import { Square } from "../../player/types.js"
 * @import { Picture } from "./picture.js"
 */

/** @param {SVGSVGElement} root */
export function linesView(root) {
  const changed = changes();
  /** @param {Picture} picture @param {Square | undefined} inspected */
  return (picture, inspected) => {
    const { attacks, mood, n, row } = picture;
    const pointed = inspected ? attackersOf(picture, inspected) : [];
    if (!changed(`${attacks}|${inspected}|${pointed}`, mood, row, n)) return;
    /** @param {number[]} from @param {number[]} to @param {string} kind */
    const line = ([y1 = 0, x1 = 0, depth], [y2 = 0, x2 = 0], kind) => {
      // Stop short of both centres, so that the queen and the number stay readable.
      const [dx, dy] = [Math.sign(x2 - x1) * 0.34, Math.sign(y2 - y1) * 0.34];
      const d = `M${x1 + 0.5 + dx} ${y1 + 0.5 + dy}L${x2 + 0.5 - dx} ${y2 + 0.5 - dy}`;
      return svg("path", { class: kind, depth, d, pathLength: 1, "stroke-width": 0.035 + n / 250 });
    };
    const band = bandOf(picture);
    set(root, { viewBox: `0 0 ${n} ${n}` });
    fill(
      root,
      band &&
        svg("rect", { class: band.kind, depth: row, y: band.row, width: n, height: 1, rx: 0.12 }),
      ...pointed.map((queen) => line(queen, inspected ?? queen, "pointed")),
      ...attacks.map(([from, to]) => line(from, to, "attack")),
    );
  };
}
