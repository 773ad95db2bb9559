// A place to type an answer, which is marked as soon as it is left.

import { el, set, write } from "../shell/dom.js";
import { t } from "../shell/i18n.js";

/** Returns the words and signs of an answer, without what a marker would overlook. @param {string} text */
function piecesOf(text) {
  const tidy = text
    .normalize("NFKC")
    .replace(/['"‘’“”]/g, "'")
    .replace(/\b(true|false|none)\b/gi, (word) => word.toLowerCase())
    .trim()
    .replace(/^\(([^()]*)\)$/, "$1");
  const pieces = tidy.match(/'[^']*'|\w+\s*=|[[\]()]|[^\s,'[\]()]+/g) ?? [];
  return pieces.filter((piece) => !/^\w+\s*=$/.test(piece));
}

/** Returns whether an answer is right. A text needs no quotes, unless it would then be a number. @param {string} typed @param {string} right */
export function isRight(typed, right) {
  const bare = right.replace(/'([^']*)'/g, (all, inside) =>
    /^[-\d.]*$/.test(inside) ? all : inside,
  );
  return [right, bare].some(
    (accepted) => piecesOf(accepted).join("\n") === piecesOf(typed).join("\n"),
  );
}

/**
 * @param {string} right @param {string} label  for a screen reader
 * @param {(isCorrect: boolean) => void} [onMark] @param {string} [alsoRight]  another way to write it
 */
export function blank(right, label, onMark = () => {}, alsoRight = right) {
  const size = Math.max(4, 4 * Math.ceil(Math.max(right.length, alsoRight.length) / 4));
  const field = el("input", {
    "aria-label": label,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    size,
  });
  const sign = el("span", { class: "sign", role: "status" });
  const root = el("span", { class: "blank", "data-blank": true }, field, sign);
  field.addEventListener("change", () => {
    const isCorrect = [right, alsoRight].some((answer) => isRight(field.value, answer));
    const outcome = field.value.trim() ? (isCorrect ? "right" : "wrong") : undefined;
    set(root, { "data-outcome": outcome });
    set(field, { "aria-invalid": outcome === "wrong" && "true" });
    write(sign, outcome ? t(`blank.${outcome}`) : "");
    if (outcome) onMark(outcome === "right");
  });
  return root;
}
