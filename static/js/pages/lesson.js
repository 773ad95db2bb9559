// A lesson: pages of a few sentences, each at a step of the real player, some with a question.

import { Choice } from "../controls/choice.js";
import { followAddress, integerParameter, writeAddress } from "../shell/address.js";
import { bringIntoView, changes, embedded, find, findAs } from "../shell/dom.js";
import { report } from "../shell/notices.js";
import { startPage } from "../shell/page.js";
import { isProjecting, onProjector } from "../shell/projector.js";
import { connect } from "../sources/connect.js";
import { Activity } from "../teaching/activity.js";
import { Pager } from "../teaching/pager.js";
import { noteDone, noteVisit } from "../teaching/progress.js";
import { judge, QuestionCard } from "../teaching/question.js";
import { looks, whichOf } from "../teaching/view.js";
import { Workbench } from "../workbench.js";

/**
 * @import { Answer, Question } from "../teaching/question.js"
 * @import { OwnQuestion } from "../teaching/view.js"
 */

startPage();
const isOnPath = !find("#lesson").hasAttribute("data-lecture");
const bench = new Workbench();
const { player } = bench;
const pager = new Pager(player);
const choice = new Choice(player, connect());
const activity = new Activity(choice.socket);
const card = new QuestionCard(bench, find("#lesson .ask"));
const look = looks(bench);
const newFinish = changes();
bench.squaresTakeBreakpoints = false;
// The pages count their steps, whatever stride was chosen elsewhere.
player.playback.stride = "every";
findAs("#stride", HTMLSelectElement).selectedIndex = 0;
pager.pages = embedded("#pages");
let turns = 0;
/** Shows the answer of the open question. @type {(answer?: Answer) => void} */
let check = () => {};

/** @param {number} to */
async function turn(to) {
  const page = pager.pages[to];
  if (!page) return;
  const mine = ++turns;
  pager.index = to;
  card.close();
  pager.draw();
  look(page);
  activity.show(page.open);
  if (isOnPath) noteVisit(to + 1);
  const [which, { step, ask }] = [whichOf(page), page];
  const arrival = choice.show(which, step);
  bringIntoView(find("#lesson"));
  if (page.question) askOwn({ ...page.question, kind: "own", step, values: {} });
  if (!ask) return;
  card.conceal(ask);
  const [{ questions }] = await Promise.all([
    choice.socket.ask({ op: "questions", ...which, from: step }),
    arrival,
  ]);
  if (mine !== turns) return;
  check = (answer) => judge(card, bench, answer).catch(report);
  card.open(
    questions.find((/** @type {Question} */ { kind }) => kind === ask),
    { onCheck: check },
  );
}

/** @param {OwnQuestion} question */
function askOwn(question) {
  const { right, reveal } = question;
  /** @param {Answer | undefined} answer */
  const key = (answer) => `${Array.isArray(answer) ? answer.map(String).sort() : answer}`;
  check = (answer) =>
    card.settle({ correct: key(answer) === key(right), right, reveal, values: {} });
  card.open(question, { onCheck: check });
}

/** Draws the end of a lesson, which is finished once its last page's question is answered. */
function drawEnd() {
  const { page, isLast } = pager;
  const ends = isLast && !(isProjecting() && card.isOpen);
  const moveFocus = ends && document.activeElement === find("#next-page");
  find("#next-page").hidden = ends;
  find("#next-lesson").hidden = !ends;
  if (moveFocus) find("#next-lesson").focus();
  pager.takeRemote(isProjecting());
  const finished =
    isOnPath && isLast && (!(page?.ask || page?.question) || card.verdict !== undefined);
  if (!newFinish(finished)) return;
  find("#lesson .finished").hidden = !finished;
  if (finished) noteDone();
}

pager.onTurn = (by) => {
  // Before a room, Next shows a question's answer before it goes on.
  if (by > 0 && isProjecting() && card.isOpen) return check(card.answer);
  if (by > 0 && isProjecting() && pager.page?.ask && !card.question) return; // it is on its way
  turn(pager.index + by).catch(report);
  drawEnd();
  writeAddress({ page: pager.index + 1 }, { push: true });
};
player.subscribe(drawEnd);
onProjector(drawEnd);
followAddress(() => {
  turn(integerParameter("page", 1, 1, pager.pages.length) - 1).catch(report);
  drawEnd();
});
