// A tree of calls away from its pane: on a slide, and as a file.

import { set, svg } from "../../shell/dom.js";
import { drawCalls } from "./draw.js";
import { planner } from "./plan.js";

/** @import { About, State } from "../../player/types.js" */

const LEAST = 1; // the scale at which a slide's labels can still be read
const plan = planner();
const PAINTED =
  "fill stroke stroke-width stroke-dasharray stroke-opacity stroke-linecap stroke-linejoin fill-opacity opacity paint-order font-family font-size font-weight text-anchor dominant-baseline".split(
    " ",
  );

/** Returns a picture of the tree. It needs the page's styles, inside an element of class `canvas`. @param {State} state @param {About} about @param {number} width @param {number} height */
export function callsPicture(state, about, width, height) {
  const arrangement = plan(state, about, { width, height, least: LEAST });
  const { edges, nodes, current } = drawCalls(arrangement, state, about);
  const { box } = arrangement;
  // A tree that is too large to read shows the part around the running call.
  const scale = Math.max(LEAST, Math.min(1.25, width / box.width, height / box.height));
  const [wide, high] = [width / scale, height / scale];
  /** @param {number} start @param {number} size @param {number} shown @param {number} at */
  const around = (start, size, shown, at) =>
    Math.max(start, Math.min(start + size - shown, at - shown / 2));
  const x =
    wide >= box.width
      ? box.x - (wide - box.width) / 2
      : around(box.x, box.width, wide, current?.x ?? 0);
  const viewBox = `${x} ${around(box.y, box.height, high, current?.y ?? 0)} ${wide} ${high}`;
  return svg(
    "svg",
    { viewBox, "aria-hidden": "true" },
    ...[...edges, ...nodes].map(([, make]) => make()),
  );
}

/** Returns a copy of a drawing on the page, with its styles written in. @param {SVGSVGElement} drawing */
export function standalone(drawing) {
  const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  /** Rewrites a `color(srgb …)` as `rgb(…)`, which other programs can read. @param {string} value */
  const plain = (value) =>
    value.replace(
      /color\(srgb (\S+) (\S+) ([^\s)]+)\)/,
      (_, ...shares) => `rgb(${shares.slice(0, 3).map((share) => Math.round(share * 255))})`,
    );
  for (const [at, node] of drawing.querySelectorAll("*").entries()) {
    const style = getComputedStyle(node);
    for (const name of PAINTED) copies[at]?.setAttribute(name, plain(style.getPropertyValue(name)));
  }
  const { x, y, width, height } = drawing.getBBox();
  const box = { x: x - 12, y: y - 12, width: width + 24, height: height + 24 };
  const fill = getComputedStyle(drawing).getPropertyValue("--card");
  set(copy, { viewBox: Object.values(box).join(" "), width: box.width, height: box.height });
  copy.prepend(svg("rect", { ...box, fill }));
  return copy;
}
