// The question that the class is asked, as the teacher and the students both see it.

import { el, fill, set } from "../shell/dom.js";
import { onLanguage, t } from "../shell/i18n.js";
import { onListingLanguage } from "../shell/listing-language.js";
import { QuestionCard } from "../teaching/question.js";

/**
 * @import { Square } from "../player/types.js"
 * @import { Answer, Question, Taking, Verdict } from "../teaching/question.js"
 * @import { Badge } from "../scenes/board/board.js"
 * @import { Workbench } from "../workbench.js"
 *
 * @typedef {{voters: number, counts: Record<string, number>}} Spread
 * @typedef {object} Poll
 * @property {number} number
 * @property {"open" | "closed" | "revealed"} phase
 * @property {number} round  from 1
 * @property {Question} question
 * @property {Answer | null} answer  this browser's own
 * @property {Spread[]} spreads
 * @property {Verdict | null} verdict
 */

const MOST_BARS = 4; // for a question with no choices of its own

export class PollView {
  /** @type {Poll | undefined} */
  poll;
  #card;
  #bars;
  #panes;

  /** @param {Workbench} bench @param {HTMLElement} question @param {HTMLElement} bars */
  constructor(bench, question, bars) {
    this.#card = new QuestionCard(bench, question);
    this.#bars = bars;
    this.#panes = bench.panes;
    onLanguage(() => this.#drawSpread());
    onListingLanguage(() => this.#drawSpread());
  }

  /** Returns whether it holds the class at its step. */
  get holds() {
    return this.#card.isOpen;
  }

  /** @param {Poll | null} poll @param {Taking} taking  for while the vote is open
   * @param {boolean} [sending]  an answer is on its way, and so is newer than the server's */
  show(poll, taking, sending = false) {
    const same = sending && poll?.phase === "open" && poll.number === this.poll?.number;
    const answer = same ? this.#card.answer : (poll?.answer ?? undefined);
    this.poll = poll ?? undefined;
    this.#panes.override("poll", poll ? { order: false, tabs: false } : {}); // room for the spread
    if (poll) this.#card.open(poll.question, poll.phase === "open" ? taking : {}, answer);
    else this.#card.close();
    if (poll?.verdict) this.#card.settle(poll.verdict);
    this.#drawSpread();
  }

  /** Returns whether the tally must be small, to leave room for the code and the stack. */
  get #isCompact() {
    return Boolean(this.poll?.verdict) || !this.poll?.question.choices.length;
  }

  #drawSpread() {
    const { spreads = [], question, round = 1 } = this.poll ?? {};
    const onBoard = question?.form.startsWith("square");
    const rounds = spreads.map(({ voters }, at) =>
      el(
        "span",
        { "data-round": !onBoard && spreads.length - at },
        t(spreads.length > 1 ? "class.round" : "class.answers", {
          round: round - spreads.length + at + 1,
          count: voters,
        }),
      ),
    );
    if (onBoard && spreads.length) this.#card.showHeat(heat(spreads));
    const legend = el("p", { class: "rounds" }, ...rounds);
    const look = `${this.#card.isWordy ? "wordy" : ""} ${this.#isCompact ? "compact" : ""}`;
    set(document.body, { "data-spread": spreads.length > 0 && !onBoard && look });
    fill(this.#bars, ...(spreads.length ? [legend, !onBoard && this.#drawBars(spreads)] : []));
  }

  /** @param {Spread[]} spreads */
  #drawBars(spreads) {
    const { question, verdict } = this.poll ?? {};
    const voted = spreads.flatMap(({ counts }) => Object.keys(counts));
    const offered = question?.choices ?? [];
    // A class can name every line. Those with the most votes are the ones to talk about.
    const votes = (/** @type {string} */ name) =>
      spreads.reduce((sum, { counts }) => sum + (counts[name] ?? 0), 0);
    const right = verdict ? [`${verdict.right}`] : [];
    const commonest = [
      ...new Set([...right, ...voted.sort((first, other) => votes(other) - votes(first))]),
    ];
    const rest = offered.length ? [] : commonest.slice(MOST_BARS);
    const names = new Set([
      ...offered.map(String),
      ...commonest.filter((name) => !rest.includes(name)),
    ]);
    const options = [...names].map(
      (name) => offered.find((option) => `${option}` === name) ?? Number(name),
    );
    /** @param {(string | Node | false)[]} label @param {string[]} names @param {boolean} isRight */
    const column = (label, names, isRight) => {
      const bars = spreads.map(({ voters, counts }, at) => {
        const count = names.reduce((sum, name) => sum + (counts[name] ?? 0), 0);
        const bar = el("span", { "data-round": spreads.length - at }, `${count}`);
        bar.style.setProperty("--share", `${count / Math.max(1, voters)}`);
        return bar;
      });
      const name = el("dt", {}, isRight && "✓ ", ...label);
      return el("div", { "data-outcome": isRight && "right" }, name, el("dd", {}, ...bars));
    };
    if (!offered.length) options.sort((first, other) => Number(first) - Number(other));
    const columns = options.map((option) =>
      column([this.#card.label(option)], [`${option}`], verdict?.right === option),
    );
    if (rest.length) columns.push(column([t("class.others")], rest, false));
    const look = { "data-wordy": this.#card.isWordy, "data-compact": this.#isCompact };
    return el("dl", { class: "bars", "data-form": question?.form, ...look }, ...columns);
  }
}

/** Returns badges with the last round's votes as colour, and each round's as numbers. @param {Spread[]} spreads @returns {Badge[]} */
function heat(spreads) {
  const latest = spreads.at(-1)?.counts ?? {};
  const most = Math.max(1, ...Object.values(latest));
  return [...new Set(spreads.flatMap(({ counts }) => Object.keys(counts)))].map((name) => ({
    square: /** @type {Square} */ (name.split(",").map(Number)),
    kind: "votes",
    text: spreads
      .map(({ counts }) => counts[name] ?? 0)
      .join("→")
      .replace(/^(?=.{4})(\d+)/, "$1\n"),
    strength: (latest[name] ?? 0) / most,
  }));
}
