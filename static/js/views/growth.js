// How the work grows with n: brute force against backtracking, as a table and a log-scale chart.

import { el, fill, find, range, svg } from "../shell/dom.js";
import { number, rich, t } from "../shell/i18n.js";

/**
 * @import { Overview } from "../player/types.js"
 * @typedef {Record<(typeof SERIES)[number], bigint | undefined>} Row
 */

const SERIES = /** @type {const} */ (["rows", "permutations", "tries", "calls"]);
const DASHES = { rows: "2 5", permutations: "8 4", tries: "", calls: "" };
const DEPTHS = { rows: 1, permutations: 3, tries: 0, calls: 2 };
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [560, 380, 46, 66, 14, 42];
const DECADES = 20;

/** @param {(Overview | undefined)[]} totals  for n = 1, 2, …; undefined until counted @param {number} chosen */
export function drawGrowth(totals, chosen) {
  /** @type {Row[]} */
  const rows = totals.map((total, at) => ({
    rows: BigInt(at + 1) ** BigInt(at + 1),
    permutations: range(at + 1).reduce((product, k) => product * BigInt(k + 1), 1n),
    tries: total && BigInt(total.tries),
    calls: total && BigInt(total.calls),
  }));
  const text = (/** @type {bigint | undefined} */ value) =>
    value === undefined ? "…" : number(value);
  const lines = rows.map((row, at) =>
    el(
      "tr",
      { "aria-current": at + 1 === chosen && "true" },
      el("th", { scope: "row" }, `${at + 1}`),
      ...SERIES.map((name) => el("td", {}, text(row[name]))),
    ),
  );
  fill(find("#growth tbody"), ...lines);
  const figures = Object.fromEntries(SERIES.map((name) => [name, text(rows[chosen - 1]?.[name])]));
  fill(find("#growth-lead"), rich("growth.lead", { n: chosen, ...figures }));
  fill(
    find("#chart"),
    chart(rows, chosen),
    el("figcaption", { class: "hint" }, t("growth.caption")),
  );
}

/** @param {Row[]} rows @param {number} chosen */
function chart(rows, chosen) {
  const x = (/** @type {number} */ n) =>
    LEFT + ((n - 1) / (rows.length - 1)) * (WIDTH - LEFT - RIGHT);
  const y = (/** @type {number} */ decade) =>
    HEIGHT - BOTTOM - (decade / DECADES) * (HEIGHT - TOP - BOTTOM);
  const grid = range(DECADES / 4 + 1).flatMap((at) => [
    svg("path", { class: "rule", d: `M${LEFT} ${y(at * 4)}H${WIDTH - RIGHT}` }),
    svg(
      "text",
      { x: LEFT - 8, y: y(at * 4) + 4, "text-anchor": "end" },
      "10",
      svg("tspan", { dy: -6, "font-size": "75%" }, `${at * 4}`),
    ),
  ]);
  const curves = SERIES.map((name) => {
    const points = rows.flatMap((row, at) =>
      row[name] ? [{ x: x(at + 1), y: y(Math.log10(Number(row[name]))) }] : [],
    );
    const [end, marked] = [points.at(-1), points[chosen - 1]];
    return svg(
      "g",
      { class: "series", depth: DEPTHS[name] },
      svg("polyline", {
        points: points.map((point) => `${point.x},${point.y}`).join(" "),
        "stroke-dasharray": DASHES[name],
      }),
      marked && svg("circle", { cx: marked.x, cy: marked.y, r: 4.5 }),
      end && svg("text", { x: end.x + 8, y: end.y + 4 }, t(`growth.${name}.short`)),
    );
  });
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("growth.caption") },
    ...grid,
    svg("path", { class: "rule", d: `M${x(chosen)} ${TOP}V${y(0)}` }),
    ...rows.map((_, at) =>
      svg("text", { x: x(at + 1), y: y(0) + 18, "text-anchor": "middle" }, `${at + 1}`),
    ),
    svg("text", { x: x((rows.length + 1) / 2), y: HEIGHT - 4, "text-anchor": "middle" }, "n"),
    ...curves,
  );
}
