// The main page: one of the algorithms, at the step that the address names.

import { algorithmParameter, Choice, sizeParameter } from "../controls/choice.js";
import { followAddress, writeAddress } from "../shell/address.js";
import { startPage } from "../shell/page.js";
import { Socket } from "../sources/socket.js";
import { Workbench } from "../views/workbench.js";

startPage();
const bench = new Workbench();
const { player } = bench;
const choice = new Choice(player, new Socket());
let push = false;

choice.installSelects(() => {
  push = true;
});
followAddress(() => choice.openAddress(algorithmParameter(), sizeParameter()));
player.subscribe(({ about: { algorithm, n }, state }) => {
  if (player.busy || !choice.is(algorithm, n)) return;
  writeAddress({ algorithm, n, step: state.step }, { push, lazy: player.playback.playing });
  push = false;
});
