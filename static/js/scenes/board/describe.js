// A square in words, for the tooltip and for screen readers.

import { list, t } from "../../shell/i18n.js";
import { lineBetween } from "./picture.js";

/**
 * @import { Square } from "../../player/types.js"
 * @import { Phrase } from "../../shell/i18n.js"
 * @import { Look, Picture } from "./picture.js"
 */

/** @param {Square} square @param {Look} look */
export function nameSquare([row, col], { queen, owner = -1 }) {
  if (queen !== undefined) return t("square.name.queen", { row, col, queen });
  return owner < 0 ? t("square.name", { row, col }) : t("square.name.owned", { row, col, owner });
}

/** @param {Picture} picture @param {Square} square */
export function attackersOf(picture, square) {
  return picture.queens.filter((queen) => lineBetween(queen, square));
}

/** Returns sentences on who owns a square, who else attacks it, and its diagonals. @param {Picture} picture @param {Square} square @returns {Phrase[]} */
export function explainSquare(picture, square) {
  const [row, col] = square;
  const here = picture.queens.find((queen) => queen[0] === row && queen[1] === col);
  const owner = picture.owners?.[row]?.[col] ?? -1;
  const others = attackersOf(picture, square)
    .map((queen) => queen[2])
    .filter((queen) => here || queen !== owner);
  /** @type {Phrase[]} */
  const phrases = [["square.at", { row, col }]];
  if (here) phrases.push(["square.queen", { queen: here[2] }]);
  else if (owner >= 0) phrases.push(["square.owner", { owner }]);
  else if (!others.length) phrases.push(["square.free"]);
  if (others.length) {
    const key = owner >= 0 && !here ? "square.alsoAttacked" : "square.attacked";
    phrases.push([key, { count: others.length, queens: list(others) }]);
  }
  phrases.push(["square.diagonals", { sum: row + col, difference: row - col }]);
  return phrases;
}
