// One colour for each depth, the same on the board, the stack, the order strip and the tree.

const COLOURS = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#a24b9c",
  "#b8860b",
  "#2f9bd6",
  "#d6336c",
  "#5c8a1e",
  "#6f52d9",
  "#a0522d",
  "#0f9a9a",
  "#c2409a",
  "#7a7a12",
  "#3d5fd9",
  "#e03e2d",
  "#2d7d46",
  "#667085",
];

/** @param {number} depth */
export function colour(depth) {
  return COLOURS.at(depth % COLOURS.length) ?? "";
}

export const DEPTHS = COLOURS.length;

/** Adds the depths' colours as style rules, so that equal squares share one computed style. */
export function installPalette() {
  const link = /** @type {HTMLLinkElement} */ (document.getElementById("styles"));
  // Safari may run the page's script before its style sheet has arrived.
  if (!link.sheet) link.addEventListener("load", installPalette, { once: true });
  for (const [at, colour] of COLOURS.entries()) {
    link.sheet?.insertRule(`[data-depth="${at}"] { --c: ${colour} }`, link.sheet.cssRules.length);
  }
}
