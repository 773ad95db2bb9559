// A picture as a stand-alone SVG, with its colours written in: for files, slides and worksheets.
// It has the look of the page's board in the light theme. Its classes let a page recolour it.

import { range, svg } from "../../shell/dom.js";
import { colour } from "../../shell/palette.js";
import { bandOf, hasChip, looksOf } from "./picture.js";
import { QUEEN_PATH } from "./queen.js";

/** @import { Labels, Look, Picture } from "./picture.js" */

const SIDE = 100;
const [LIGHT, DARK, WHITE] = ["#faf7ee", "#e4dcc8", "#fff"];
const [INK, SOFT, RED, GREEN] = ["#1f2328", "#59616b", "#c02424", "#17702f"];
/** @type {Record<string, string>} */
const OUTLINES = { safe: GREEN, blocked: RED, resumed: INK };

/** @param {Picture} picture @param {Labels} labels */
export function boardImage(picture, labels) {
  const { n, mood, list } = picture;
  const margin = 24 + 3 * n;
  const type = margin * 0.55;
  const extra = list ? Math.max(SIDE, list.name.length * type * 0.66 + 20) : 0;
  const size = n * SIDE;
  /** @param {string} content @param {number} x @param {number} y */
  const label = (content, x, y) => text(content, x, y, type, { fill: SOFT, class: "rim" });
  const stroke = { fill: "none", "stroke-width": 3 + n / 3 };
  const box = {
    x: -margin,
    y: -margin,
    width: size + margin + 10 + extra,
    height: size + margin + 10,
  };
  const band = bandOf(picture);
  const dead = band?.kind === "dead-row";
  return svg(
    "svg",
    {
      viewBox: Object.values(box).join(" "),
      width: box.width,
      height: box.height,
      "font-family": "sans-serif",
      "text-anchor": "middle",
    },
    svg("rect", { ...box, fill: WHITE, class: "ground" }),
    ...range(n).flatMap((at) => [
      label(`${at}`, (at + 0.5) * SIDE, -margin / 2),
      label(`${at}`, -margin / 2, (at + 0.5) * SIDE),
    ]),
    ...looksOf(picture, labels).map((look, at) =>
      square(look, Math.floor(at / n), at % n, mood === "solution"),
    ),
    ...(list?.values ?? []).map((value, row) => {
      const live = row < (list?.live ?? 0);
      const entry = live || value < 0 ? `${value}` : `(${value})`;
      return text(entry, size + 10 + extra / 2, (row + 0.5) * SIDE, 34, {
        fill: live ? INK : SOFT,
      });
    }),
    list && label(list.name, size + 5 + extra / 2, -margin / 2),
    band &&
      svg("rect", {
        y: band.row * SIDE,
        width: size,
        height: SIDE,
        rx: 12,
        ...stroke,
        stroke: dead ? RED : colour(band.row),
        ...(dead && { fill: RED, "fill-opacity": 0.12 }),
      }),
    ...picture.attacks.map(([from, to]) => {
      const [dy = 0, dx = 0] = from.map((index, axis) => Math.sign((to[axis] ?? 0) - index) * 0.34);
      /** @param {number[]} end @param {number} inward */
      const point = ([row = 0, col = 0], inward) =>
        `${(col + 0.5 + dx * inward) * SIDE} ${(row + 0.5 + dy * inward) * SIDE}`;
      const d = `M${point(from, 1)}L${point(to, -1)}`;
      return svg("path", { d, ...stroke, stroke: RED, "stroke-linecap": "round", opacity: 0.8 });
    }),
    mood === "solution" &&
      svg("rect", { width: size, height: size, rx: 6, ...stroke, stroke: GREEN }),
  );
}

/** @param {Look} look @param {number} row @param {number} col @param {boolean} solved */
function square(look, row, col, solved) {
  const { queen, depth, spot, wave, text: content } = look;
  const paint = depth === undefined ? SOFT : colour(depth);
  const tile = { x: 5, y: 5, width: 90, height: 90, rx: 16 };
  const dashed = { fill: "none", stroke: paint, "stroke-width": 4, "stroke-dasharray": "9 7" };
  const type = content.length > 2 ? 21 : 28;
  const shade = (row + col) % 2 ? { fill: LIGHT, class: "light" } : { fill: DARK, class: "dark" };
  /** @type {(SVGElement | false)[]} */
  let parts = [text(content, 50, 50, type, { fill: SOFT })];
  if (queen !== undefined) {
    parts = [
      svg("rect", { ...tile, fill: paint }),
      svg("path", { d: QUEEN_PATH, fill: WHITE, transform: "translate(9 9) scale(.82)" }),
      text(content, 50, 58, type * 0.85, { fill: paint, "font-weight": 700 }),
    ];
  } else if (spot === "lifted") {
    parts = [
      svg("rect", { ...tile, ...dashed }),
      svg("path", {
        d: QUEEN_PATH,
        fill: paint,
        opacity: 0.35,
        transform: "translate(9 9) scale(.82)",
      }),
    ];
  } else if (hasChip(look)) {
    const bright = wave === "marked";
    const chip = {
      cx: 50,
      cy: 50,
      r: wave ? 27 : 21,
      fill: paint,
      "fill-opacity": bright ? 1 : 0.22,
    };
    parts = [
      svg(
        "g",
        { opacity: solved && 0.25 },
        svg("circle", { ...chip, ...(wave === "freed" && dashed) }),

        text(content, 50, 50, type, { fill: bright ? WHITE : INK, class: !bright && "owner" }),
      ),
    ];
  }
  const outline = OUTLINES[spot ?? ""];
  return svg(
    "g",
    { transform: `translate(${col * SIDE} ${row * SIDE})` },
    svg("rect", { width: SIDE, height: SIDE, ...shade, "shape-rendering": "crispEdges" }),
    ...parts,
    outline && svg("rect", { ...tile, fill: "none", stroke: outline, "stroke-width": 5 }),
  );
}

/**
 * @param {string} content @param {number} x @param {number} y @param {number} size
 * @param {import("../../shell/dom.js").Attributes} paint
 */
function text(content, x, y, size, paint) {
  return (
    content !== "" && svg("text", { x, y: y + size * 0.35, "font-size": size, ...paint }, content)
  );
}
