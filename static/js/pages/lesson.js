// A lesson: pages of a few sentences, each at a step of the real player, some with a question.

import { Choice } from "../controls/choice.js";
import { followAddress, integerParameter, writeAddress } from "../shell/address.js";
import { changes, embedded, fill, find, set, write } from "../shell/dom.js";
import { onLanguage, rich } from "../shell/i18n.js";
import { report } from "../shell/notices.js";
import { startPage } from "../shell/page.js";
import { Socket } from "../sources/socket.js";
import { noteDone, noteVisit } from "../teaching/progress.js";
import { judge, QuestionCard } from "../teaching/question.js";
import { Workbench } from "../workbench.js";

/**
 * @import { Text } from "../shell/i18n.js"
 * @import { Answer, Question } from "../teaching/question.js"
 * @import { Labels } from "../scenes/board/picture.js"
 *
 * docs/teaching.md describes these fields.
 * @typedef {Question & {right: Answer, reveal: number}} Own
 * @typedef {Text & {algorithm: string, n: number, problem?: string, input?: string, variant?: string, points?: string, step: number, panes: string[], labels: Labels, ask?: string, question?: Own}} Page
 */

startPage();
/** @type {Page[]} */
const pages = embedded("#pages");
const bench = new Workbench();
const { player } = bench;
const choice = new Choice(player, new Socket());
const card = new QuestionCard(bench, find("#lesson .ask"));
bench.squaresTakeBreakpoints = false;
let index = 0;
let turns = 0;
const newFinish = changes();

/** @param {number} to */
async function turn(to) {
  const page = pages[to];
  if (!page) return;
  const mine = ++turns;
  index = to;
  card.close();
  drawText();
  bench.panes.only(page.panes);
  bench.label(page.labels);
  set(document.body, { "data-points": page.points });
  noteVisit(index + 1);
  const { algorithm, n, problem, input, variant, step, ask } = page;
  const which = problem ? { problem, input, variant } : { algorithm, n };
  const arrival = choice.show(which, step);
  find("#lesson").scrollIntoView({ block: "nearest" });
  if (page.question) askOwn({ ...page.question, kind: "own", step: page.step, values: {} });
  if (!ask) return;
  card.conceal(ask);
  const [{ questions }] = await Promise.all([
    choice.socket.ask({ op: "questions", ...which, from: step }),
    arrival,
  ]);
  const question = questions.find((/** @type {Question} */ { kind }) => kind === ask);
  const onCheck = (/** @type {Answer} */ answer) => judge(card, bench, answer).catch(report);
  if (mine === turns) card.open(question, { onCheck });
}

/** @param {Own} question */
function askOwn(question) {
  const { right, reveal } = question;
  /** @param {Answer} answer */
  const key = (answer) => `${Array.isArray(answer) ? answer.map(String).sort() : answer}`;
  card.open(question, {
    onCheck: (answer) =>
      card.settle({ correct: key(answer) === key(right), right, reveal, values: {} }),
  });
}

function drawText() {
  const [page, last] = [pages[index], index === pages.length - 1];
  if (page) fill(find("#lesson .text"), rich(page));
  write(find("#lesson .progress"), `${index + 1} / ${pages.length}`);
  set(find("#previous-page"), { "aria-disabled": !index && "true" });
  const moveFocus = last && document.activeElement === find("#next-page");
  find("#next-page").hidden = last;
  find("#next-lesson").hidden = !last;
  if (moveFocus) find("#next-lesson").focus();
}

/** On the last page, once its question has been answered. */
function drawFinish() {
  const page = pages[index];
  const asks = Boolean(page?.ask || page?.question);
  const finished = index === pages.length - 1 && (!asks || card.verdict !== undefined);
  if (!newFinish(finished)) return;
  find("#lesson .finished").hidden = !finished;
  if (finished) noteDone();
}

for (const [id, by] of Object.entries({ "previous-page": -1, "next-page": 1 })) {
  find(`#${id}`).addEventListener("click", () => {
    turn(index + by).catch(report);
    writeAddress({ page: index + 1 }, { push: true });
  });
}
player.subscribe(drawFinish);
onLanguage(drawText);
followAddress(() => turn(integerParameter("page", 1, 1, pages.length) - 1).catch(report));
