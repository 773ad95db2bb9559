// The main page: one of the algorithms or one of the problems, at the step that the address names.

import { algorithmParameter, Choice, sizeParameter } from "../controls/choice.js";
import { lookFromAddress } from "../controls/look.js";
import { ProblemPicker } from "../controls/problem.js";
import { installShare } from "../share/menu.js";
import { followAddress, link, parameter, writeAddress } from "../shell/address.js";
import { startPage } from "../shell/page.js";
import { isProjecting } from "../shell/projector.js";
import { connect } from "../sources/connect.js";
import { liveSource } from "../sources/live.js";
import { Predict } from "../teaching/predict.js";
import { installWelcome } from "../views/welcome.js";
import { Workbench } from "../workbench.js";
import { offerCopy } from "../writing/copy.js";

/** @import { Shown } from "../player/player.js" */

startPage();
const bench = new Workbench();
const { player } = bench;
const choice = new Choice(player, connect());
const picker = new ProblemPicker(player, choice);
const predict = new Predict(bench);
const look = lookFromAddress(bench);
let push = false;

/** @param {Shown} shown */
function parametersOf({ buffer, state: { step } }) {
  return { ...buffer.source.which, step, ...predict.parameters, ...look() };
}

installShare(bench, (shown) => link("/", parametersOf(shown)));
offerCopy(player);
choice.installSelects(() => {
  push = true;
});
picker.onChoose = (problem) => {
  push = true;
  if (!problem) choice.open(choice.algorithm, choice.n, 0);
};
followAddress(() => {
  if (!picker.openAddress()) choice.openAddress(algorithmParameter(), sizeParameter());
  predict.readAddress();
});
player.subscribe((shown) => {
  if (player.busy || !choice.isShown || picker.busy) return;
  writeAddress(parametersOf(shown), { push, lazy: player.playback.playing });
  push = false;
});

const example = liveSource(choice.socket, { algorithm: "marking", n: 4 });
installWelcome(
  bench,
  example,
  () =>
    !(
      choice.which.problem ||
      isProjecting() ||
      predict.isOn ||
      bench.panes.own ||
      parameter("embed")
    ),
);
