// A picture as a stand-alone SVG, with its colours written in: for files, slides and worksheets.

import { range, svg } from "../../shell/dom.js";
import { colour } from "../../shell/palette.js";
import { looksOf } from "./picture.js";
import { QUEEN_PATH } from "./queen.js";

/** @import { Labels, Look, Picture } from "./picture.js" */

const SIDE = 100;
const [LIGHT, DARK, INK, RED, GREEN] = ["#faf8f3", "#e4e0d5", "#1f2328", "#c62828", "#1a7f37"];
/** @type {Record<string, string>} */
const OUTLINES = { safe: GREEN, blocked: RED, placed: INK, resumed: INK };

/** @param {Picture} picture @param {Labels} labels */
export function boardImage(picture, labels) {
  const { n, mood, list } = picture;
  const margin = 24 + 4 * n;
  const extra = list ? SIDE : 0;
  const size = n * SIDE;
  /** @param {string} content @param {number} x @param {number} y @param {string} [fill] */
  const label = (content, x, y, fill = "#59616b") => text(content, x, y, margin * 0.55, fill);
  const frame = { fill: "none", "stroke-width": 6 + n / 2 };
  const box = {
    x: -margin,
    y: -margin,
    width: size + margin + 10 + extra,
    height: size + margin + 10,
  };
  return svg(
    "svg",
    {
      viewBox: Object.values(box).join(" "),
      width: box.width,
      height: box.height,
      "font-family": "sans-serif",
      "text-anchor": "middle",
    },
    svg("rect", { ...box, fill: "#fff" }),
    ...range(n).flatMap((at) => [
      label(`${at}`, (at + 0.5) * SIDE, -margin / 2),
      label(`${at}`, -margin / 2, (at + 0.5) * SIDE),
    ]),
    ...looksOf(picture, labels).map((look, at) => square(look, Math.floor(at / n), at % n)),
    ...(list?.values ?? []).map((value, row) => {
      const entry = row < (list?.live ?? 0) || value < 0 ? `${value}` : `(${value})`;
      return text(
        entry,
        size + extra * 0.6,
        (row + 0.5) * SIDE,
        34,
        row < (list?.live ?? 0) ? INK : "#777",
      );
    }),
    list && label(list.name, size + extra * 0.55, -margin / 2),
    ...picture.attacks.map(([from, to]) => {
      const d = `M${[from, to].map(([row, col]) => `${(col + 0.5) * SIDE} ${(row + 0.5) * SIDE}`).join("L")}`;
      return svg("path", { d, ...frame, stroke: RED, "stroke-linecap": "round", opacity: 0.7 });
    }),
    mood === "solution" && svg("rect", { width: size, height: size, ...frame, stroke: GREEN }),
    mood === "dead-end" &&
      svg("rect", {
        y: ((picture.row ?? 0) + 1) * SIDE,
        width: size,
        height: SIDE,
        ...frame,
        stroke: RED,
      }),
  );
}

/** @param {Look} look @param {number} row @param {number} col */
function square({ queen, depth, spot, wave, text: content }, row, col) {
  const paint = depth === undefined ? undefined : colour(depth);
  const whole = { width: SIDE, height: SIDE };
  const inner = { x: 6, y: 6, width: 88, height: 88, rx: 6, fill: "none", "stroke-width": 5 };
  const hasIcon = queen !== undefined || spot === "lifted";
  const outline = OUTLINES[spot ?? ""] ?? (wave && paint);
  return svg(
    "g",
    { transform: `translate(${col * SIDE} ${row * SIDE})` },
    svg("rect", { ...whole, fill: (row + col) % 2 ? LIGHT : DARK }),
    paint && wave !== "freed" && svg("rect", { ...whole, fill: paint, opacity: 0.26 }),
    outline &&
      svg("rect", { ...inner, stroke: outline, "stroke-dasharray": wave === "freed" && "10 8" }),
    hasIcon && svg("path", { d: QUEEN_PATH, fill: paint, opacity: queen === undefined ? 0.3 : 1 }),
    content &&
      wave !== "freed" &&
      (hasIcon ? text(content, 50, 91, 16, INK) : text(content, 50, 50, 32, INK)),
  );
}

/** @param {string} content @param {number} x @param {number} y @param {number} size @param {string} fill */
function text(content, x, y, size, fill) {
  return svg("text", { x, y: y + size * 0.35, "font-size": size, fill }, content);
}
