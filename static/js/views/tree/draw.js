// A laid-out tree as SVG elements.

import { svg } from "../../shell/dom.js";
import { t } from "../../shell/i18n.js";
import { isFolded } from "./nodes.js";

/**
 * @import { Placed } from "./layout.js"
 * @import { Node } from "./nodes.js"
 */

const RADIUS = 9;
const COMPACT = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

/** @param {Node} node */
function foldText({ branch }) {
  const { calls = 0, solutions = 0 } = branch ?? {};
  return [`+${COMPACT.format(calls - 1)}`, solutions ? ` ★${COMPACT.format(solutions)}` : ""];
}

/** A folded node's counts take room on the level below it. @param {Node} node */
export function widthsOf(node) {
  const own = 2 * RADIUS + 4;
  return isFolded(node) ? [own, foldText(node).join("").length * 5.8 + 12] : [own];
}

/**
 * Edges first, so that nodes cover them.
 * @param {Placed[]} placed @param {number} level  its height @param {Placed | undefined} current
 * @param {boolean} byRow  whether a level is a row, and a label a column
 */
export function drawTree(placed, level, current, byRow) {
  /** @type {SVGElement[]} */
  const edges = [];
  /** @type {SVGElement[]} */
  const nodes = [];
  for (const [index, one] of placed.entries()) {
    const { node, x, depth, parent } = one;
    const { status, branch, label } = node;
    if (status === "unseen") continue;
    const y = depth * level;
    const colour = depth ? depth - 1 : undefined; // that of the queen who leads here
    const leaf = status === "done" && branch?.calls === 1;
    const kind = leaf ? (branch?.solutions ? "solution" : "dead-end") : status;
    const values = {
      row: depth - 1,
      col: label,
      calls: (branch?.calls ?? 1) - 1,
      solutions: branch?.solutions ?? 0,
    };
    const where = depth && byRow ? t("tree.queen", values) : t(depth ? "tree.call" : "tree.root");
    const tip = `${where}${t(`tree.${kind}`, values)}`;
    const option = { role: "option", "data-node": index, "data-x": x, "data-y": y };
    if (parent)
      edges.push(
        svg("path", {
          class: `edge ${status}`,
          depth: colour,
          d: `M${parent.x} ${y - level}L${x} ${y}`,
        }),
      );
    nodes.push(
      svg(
        "g",
        {
          class: `node ${kind}`,
          depth: colour,
          transform: `translate(${x} ${y})`,
          ...option,
          "aria-label": tip,
          "data-tip": tip,
          "aria-current": one === current && "step",
        },
        kind === "dead-end"
          ? svg("rect", { x: -8, y: -8, width: 16, height: 16, rx: 3 })
          : svg("circle", { r: depth ? RADIUS : 6 }),
        svg("text", {}, label),
        kind === "solution" && svg("text", { class: "star", y: 16 }, "★"),
      ),
    );
    if (isFolded(node)) {
      const [calls, solutions] = foldText(node);
      const width = (widthsOf(node)[1] ?? 0) - 4;
      const hint = t("tree.unfold", values);
      edges.push(svg("path", { class: "edge done", d: `M${x} ${y}v${level}` }));
      nodes.push(
        svg(
          "g",
          {
            class: "fold",
            transform: `translate(${x} ${y + level})`,
            ...option,
            "aria-label": hint,
            "data-tip": hint,
          },
          svg("rect", { x: -width / 2, y: -8, width, height: 16, rx: 4 }),
          svg("text", {}, calls, svg("tspan", { class: "star" }, solutions)),
        ),
      );
    }
  }
  return [svg("g", { "aria-hidden": "true" }, ...edges), ...nodes];
}
