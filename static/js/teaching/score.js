// The end of a round: which misconceptions caught the student, with links to their steps.

import { link } from "../shell/address.js";
import { el } from "../shell/dom.js";
import { t } from "../shell/i18n.js";

/**
 * @import { About } from "../player/types.js"
 * @import { Question } from "./question.js"
 * @typedef {{question: Question, correct: boolean}} Result
 */

/** @param {Result[]} results @param {About} about @param {(step: number) => void} goTo */
export function drawScore(results, { algorithm, n }, goTo) {
  /** @param {Question} question */
  const myth = ({ kind }) => t("predict.myth", { myth: [`ask.${kind}.myth`] });
  /** @param {Question} question */
  const revisit = ({ step }) => {
    const anchor = el("a", { href: link("/", { algorithm, n, step }) }, t("predict.see", { step }));
    anchor.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      goTo(step);
    });
    return anchor;
  };
  const [missed = [], avoided = []] = [false, true].map((wanted) =>
    results.filter(({ correct }) => correct === wanted).map(({ question }) => question),
  );
  /** @param {string} kind @param {HTMLElement[]} items */
  const group = (kind, items) =>
    items.length > 0 &&
    el("div", { class: kind }, el("h3", {}, t(`predict.${kind}`)), el("ul", {}, ...items));
  return el(
    "div",
    {},
    el(
      "p",
      { class: "prompt" },
      t("predict.result", { right: avoided.length, total: results.length }),
    ),
    group(
      "missed",
      missed.map((one) => el("li", {}, myth(one), " ", revisit(one))),
    ),
    group(
      "avoided",
      avoided.map((one) => el("li", {}, el("s", {}, myth(one)))),
    ),
  );
}
