// A student's page: it follows the teacher, unless the student steps away, and takes their votes.

import { PollView } from "../classroom/poll.js";
import { Choice, USUAL_N } from "../controls/choice.js";
import { find, set, write } from "../shell/dom.js";
import { onLanguage, t } from "../shell/i18n.js";
import { voterToken } from "../shell/identity.js";
import { notifyBriefly, report } from "../shell/notices.js";
import { startPage } from "../shell/page.js";
import { Socket } from "../sources/socket.js";
import { Workbench } from "../workbench.js";

/**
 * @import { View } from "../classroom/poll.js"
 * @import { Answer } from "../teaching/question.js"
 */

startPage();
const voter = voterToken();
const socket = new Socket();
const bench = new Workbench();
const { player } = bench;
const choice = new Choice(player, socket);
const polls = new PollView(bench, find("#class .ask"), find("#class .spread"));
/** @type {View | undefined} */
let view;
let following = true;
/** @type {"unsent" | "sending" | "sent"} */
let ballot = "unsent";
let votes = 0;

function follow() {
  const { algorithm = "marking", n = USUAL_N, step = 0, playing = false } = view ?? {};
  player.carried = following && playing;
  if (following) choice.follow(algorithm, n, step);
  draw();
}

/** @param {Answer | undefined} answer */
async function vote(answer) {
  const mine = ++votes;
  ballot = "sending";
  draw();
  const reply = await socket
    .ask({ op: "vote", poll: polls.poll?.number, answer: answer ?? null })
    .catch(report);
  if (mine === votes) ballot = reply && answer !== undefined ? "sent" : "unsent";
  const unseen = find("#class .status").getBoundingClientRect().top < 0;
  if (ballot === "sent" && unseen) notifyBriefly("vote", ["class.status.sent"]);
  draw();
}

function draw() {
  const phase = polls.poll?.phase;
  const teacher = view ? (view.playing ? "playing" : "following") : "waiting";
  const status = phase === "open" ? ballot : polls.holds ? "closed" : following ? teacher : "alone";
  write(find("#class .status"), t(`class.status.${status}`));
  set(find("#class"), { "data-status": status });
  find("#come-back").hidden = following;
}

socket.onOpen = () => socket.tell({ op: "join", id: 0, voter });
socket.onPush = (message) => {
  if (!("view" in message)) return;
  view = message.view ?? undefined;
  if ("poll" in message) {
    const { poll } = message;
    if (poll?.number !== polls.poll?.number)
      ballot = (poll?.answer ?? null) === null ? "unsent" : "sent";
    polls.show(poll, { onPick: vote });
    following ||= Boolean(poll);
  }
  follow();
};
player.onSteer = () => {
  following = false;
  follow();
};
find("#come-back").addEventListener("click", () => {
  following = true;
  follow();
});
onLanguage(draw);
draw();
