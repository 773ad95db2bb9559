// The teacher's page: the player that the class follows, and the questions put to it.

import { Invitation } from "../classroom/invitation.js";
import { PollView } from "../classroom/poll.js";
import { algorithmParameter, Choice, sizeParameter } from "../controls/choice.js";
import { installShare } from "../share/menu.js";
import { link, parameter, writeAddress } from "../shell/address.js";
import { button, changes, el, fill, find, findAll, write } from "../shell/dom.js";
import { onLanguage, t } from "../shell/i18n.js";
import { takeSecret } from "../shell/identity.js";
import { report } from "../shell/notices.js";
import { startPage } from "../shell/page.js";
import { Socket } from "../sources/socket.js";
import { Workbench } from "../workbench.js";

/**
 * @import { View } from "../classroom/poll.js"
 * @import { Question } from "../teaching/question.js"
 */

// While playing. At high speeds each step sent makes every student fetch a batch of steps.
const GAP_MS = 80;
const FAST_GAP_MS = 400;
/** What the teacher can do in each phase of a poll; the last is the usual one. */
const ACTIONS = {
  open: ["dismiss", "close"],
  closed: ["dismiss", "again", "reveal"],
  revealed: ["dismiss"],
};

let invites = takeSecret();
addEventListener("hashchange", () => takeSecret() && location.reload());
startPage();
const socket = new Socket();
const bench = new Workbench();
const { player } = bench;
const choice = new Choice(player, socket);
const polls = new PollView(bench, find("#class .ask"), find("#class .spread"));
const invitation = new Invitation();
const newView = changes();
let teaches = false;
let counts = { joined: 0, answered: 0 };
/** Questions to choose from. @type {Question[] | undefined} */
let offered;
let sent = 0;

socket.onOpen = async () => {
  teaches = false;
  teaches = (await socket.ask({ op: "join", voter: "teacher" }).catch(report))?.teacher ?? false;
  find("#class .problem").hidden = teaches;
  find("#class .heading .actions").hidden = !teaches;
  if (!teaches) return;
  newView(); // what was shown while the connection was down is sent now
  player.redraw();
  await invite(invites);
  invites = false;
};

socket.onPush = (message) => {
  counts = message.counts ?? counts;
  if ("poll" in message) {
    offered = undefined;
    const before = player.shown?.state.step;
    polls.show(message.poll, {});
    arrive(message.view, message.poll?.phase === "revealed" || before === undefined);
    drawActions();
  }
  drawCounts();
};

/** The address wins over the server's view, unless a question holds the class. @param {View | null} view @param {boolean} told */
function arrive(view, told) {
  const ownAddress = !player.shown && parameter("step") !== undefined;
  if (view && (polls.holds || (told && !ownAddress)))
    choice.open(view.algorithm, view.n, view.step);
  else if (!player.shown) choice.openAddress(algorithmParameter(), sizeParameter());
}

/** Networks come and go, so the addresses are asked for each time. @param {boolean} show */
async function invite(show) {
  const reply = await socket.ask({ op: "addresses" }).catch(report);
  if (reply) invitation.offer(reply.addresses);
  if (show) invitation.show();
}

/** @param {Question} question */
function ask({ step, kind }) {
  socket
    .ask({ op: "ask", algorithm: choice.algorithm, n: choice.n, from: step, kind })
    .catch(report);
}

async function findQuestions() {
  player.playback.pause();
  const { state, buffer } = player.shown ?? {};
  /** @type {Question[]} */
  const questions = (await buffer?.source.request?.("questions", { from: state?.step }))?.questions;
  if (buffer !== player.shown?.buffer) return;
  if (questions.length === 1 && questions[0] && questions[0].step === state?.step)
    ask(questions[0]);
  else offered = questions;
  drawActions();
}

function drawCounts() {
  for (const node of findAll(".joined")) write(node, t("class.joined", counts));
  write(find("#class .answered"), polls.poll?.phase === "open" ? t("class.answered", counts) : "");
}

function drawActions() {
  const { poll } = polls;
  const focused = find("#class").contains(document.activeElement);
  const names = poll ? ACTIONS[poll.phase] : [];
  const actions = names.map((op, at) =>
    button(
      t(op === "dismiss" && !polls.holds ? "ask.done" : `class.${op}`),
      () => socket.ask({ op }).catch(report),
      {
        class: at > 0 && at === names.length - 1 && "primary",
      },
    ),
  );
  fill(find("#class .steer"), ...actions);
  find("#class .closing").hidden = !poll;
  find("#ask-class").hidden = polls.holds;
  const step = offered?.[0]?.step;
  fill(
    find("#class .offered"),
    offered && el("p", { class: "hint" }, step ? t("class.offered", { step }) : t("predict.none")),
    ...(offered ?? []).map((one) =>
      button(t(`ask.${one.kind}.prompt`, one.values), () => ask(one)),
    ),
  );
  if (focused && !find("#class").contains(document.activeElement)) actions.at(-1)?.focus();
}

player.onSteer = () => {
  offered = undefined;
  drawActions();
};
player.subscribe(({ about: { algorithm, n }, state: { step } }) => {
  const { playing, rate } = player.playback;
  if (!choice.is(algorithm, n)) return;
  if (!player.busy) writeAddress({ algorithm, n, step }, { lazy: playing });
  const hurried = playing || player.busy;
  if (!teaches || (hurried && performance.now() - sent < (rate > 60 ? FAST_GAP_MS : GAP_MS)))
    return;
  if (!newView(algorithm, n, step, playing)) return;
  sent = performance.now();
  socket.tell({ op: "drive", id: 0, algorithm, n, step, playing });
});
choice.installSelects(() => polls.poll && socket.tell({ op: "dismiss", id: 0 }));
installShare(bench, ({ about: { algorithm, n }, state: { step } }) => {
  const { pathname, search } = new URL(link("/", { algorithm, n, step }));
  return new URL(pathname + search, invitation.url ?? location.href).href;
});
find("#ask-class").addEventListener("click", () => findQuestions().catch(report));
find("#show-invite").addEventListener("click", () => invite(true));
onLanguage(() => {
  drawCounts();
  drawActions();
});
