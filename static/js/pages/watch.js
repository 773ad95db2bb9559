// The main page: one of the algorithms, at the step that the address names.

import { algorithmParameter, Choice, sizeParameter } from "../controls/choice.js";
import { lookFromAddress } from "../controls/look.js";
import { installShare } from "../share/menu.js";
import { followAddress, link, writeAddress } from "../shell/address.js";
import { find, set } from "../shell/dom.js";
import { startPage } from "../shell/page.js";
import { recall, remember } from "../shell/settings.js";
import { Socket } from "../sources/socket.js";
import { Predict } from "../teaching/predict.js";
import { Workbench } from "../workbench.js";

/** @import { Shown } from "../player/player.js" */

startPage();
const bench = new Workbench();
const { player } = bench;
const choice = new Choice(player, new Socket());
const predict = new Predict(bench);
const look = lookFromAddress(bench);
let push = false;

/** @param {Shown} shown */
function parametersOf({ about: { algorithm, n }, state: { step } }) {
  return { algorithm, n, step, ...predict.parameters, ...look() };
}

installShare(bench, (shown) => link("/", parametersOf(shown)));
choice.installSelects(() => {
  push = true;
});
followAddress(() => {
  choice.openAddress(algorithmParameter(), sizeParameter());
  predict.readAddress();
});
player.subscribe((shown) => {
  if (player.busy || !choice.is(shown.about.algorithm, shown.about.n)) return;
  writeAddress(parametersOf(shown), { push, lazy: player.playback.playing });
  push = false;
});

const firstVisit = !recall("visited", [true], false);
remember("visited", true);
find("#invitation").hidden = !firstVisit;
let newcomer = firstVisit;
player.subscribe(({ state }) => {
  newcomer &&= state.step === 0;
  find("#welcome").hidden = state.step > 0;
  set(document.body, { "data-newcomer": newcomer });
});
