// What is drawn over the squares: a line from each attacking queen, and the row of a dead end.

import { changes, fill, set, svg } from "../../shell/dom.js";
import { attackersOf } from "./describe.js";

/**
 * @import { Square } from "../../player/types.js"
 * @import { Picture } from "./picture.js"
 */

/** @param {SVGSVGElement} root */
export function linesView(root) {
  const changed = changes();
  /** @param {Picture} picture @param {Square | undefined} inspected */
  return (picture, inspected) => {
    const { attacks, mood, n, row = 0 } = picture;
    const pointed = inspected ? attackersOf(picture, inspected) : [];
    if (!changed(`${attacks}|${inspected}|${pointed}`, mood, mood && row, n)) return;
    /** @param {number[]} from @param {number[]} to @param {string} kind */
    const line = ([y1 = 0, x1 = 0, depth], [y2 = 0, x2 = 0], kind) => {
      // Stop short of both centres, so that the queen and the number stay readable.
      const [dx, dy] = [Math.sign(x2 - x1) * 0.3, Math.sign(y2 - y1) * 0.3];
      const d = `M${x1 + 0.5 + dx} ${y1 + 0.5 + dy}L${x2 + 0.5 - dx} ${y2 + 0.5 - dy}`;
      return svg("path", { class: kind, depth, d, pathLength: 1, "stroke-width": 0.035 + n / 250 });
    };
    set(root, { viewBox: `0 0 ${n} ${n}` });
    fill(
      root,
      mood === "dead-end" &&
        svg("rect", { class: "dead-row", x: 0, y: row + 1, width: n, height: 1 }),
      ...pointed.map((queen) => line(queen, inspected ?? queen, "pointed")),
      ...attacks.map(([from, to]) => line(from, to, "attack")),
    );
  };
}
