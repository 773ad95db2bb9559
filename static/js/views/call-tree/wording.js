// What a node says, in full and in two shorter ways for a tree that is crowded.

import { t } from "../../shell/i18n.js";

/**
 * @import { About, Caption } from "../../player/types.js"
 * @import { CallNode } from "./nodes.js"
 * @typedef {"full" | "bare" | "tight"} Wording
 */

const CHARACTER = 8.45; // of the tree's type, in the drawing's units

/** @param {CallNode} node @param {Wording} wording @param {About} about */
export function textOf({ caption, label, gap }, wording, { n, calls }) {
  if (gap) return t(`calls.${gap.kind}`, { count: gap.count });
  if (!caption) return "";
  if (n) return label || "·";
  const { name, arguments: given, list } = caption;
  const shorten = wording === "tight" ? tighten : (/** @type {string} */ text) => text;
  const inside = given.map(shorten).join(wording === "tight" ? "," : ", ");
  if (isNameless(caption)) return caption.choice ?? (wording === "full" ? `${name}()` : "·");
  const named = (calls?.names ?? 1) > 1 || (wording === "full" && (!list || inside !== ""));
  const call = named ? `${name}(${inside})` : inside;
  return [call, list && shorten(list)].filter(Boolean).join(" ") || "·";
}

/** Whether only its choice tells it from the others. The node then says that. @param {Caption} caption */
function isNameless({ arguments: given, list }) {
  return !given.length && !list;
}

/** `[1, 2, 3]` as `123`, and `'abc'` as `abc`. @param {string} text */
export function tighten(text) {
  if (/^'.+'$/.test(text)) return text.slice(1, -1);
  const inside = /^[[(]([^[\]()]+)[\])]$/.exec(text)?.[1];
  if (!inside) return text.replaceAll(", ", ",");
  const entries = inside
    .split(/, ?/)
    .filter(Boolean)
    .map((entry) => entry.replace(/^'(.+)'$/, "$1"));
  return entries.join(entries.every((entry) => entry.length === 1) ? "" : ",");
}

/** @param {CallNode} node @param {Wording} wording */
export function gaveOf({ gave = "" }, wording) {
  return wording === "tight" ? tighten(gave) : gave;
}

/** @param {CallNode} node @param {Wording} wording @param {About} about */
export function choiceOf({ caption }, wording, { n }) {
  return n || !caption || isNameless(caption) || wording === "tight" ? "" : (caption.choice ?? "");
}

/** @param {string} text @param {number} [size]  of its type, against a node's */
export function widthOfText(text, size = 1) {
  return text.replace(/[\u2e80-\uffef]/g, "xx").length * CHARACTER * size;
}
