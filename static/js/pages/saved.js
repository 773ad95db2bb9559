// A saved page: the player on a recorded range of steps, with no server.

import { followAddress, integerParameter, parameter, writeAddress } from "../shell/address.js";
import { find, write } from "../shell/dom.js";
import { t } from "../shell/i18n.js";
import { showListingsIn } from "../shell/listing-language.js";
import { report } from "../shell/notices.js";
import { startPage } from "../shell/page.js";
import { recordedSource } from "../sources/recorded.js";
import { Workbench } from "../workbench.js";

const named = parameter("code");
startPage();
const { player } = new Workbench();
recordedSource(find("#recording").textContent).then((source) => {
  const { first, last } = source;
  showListingsIn(named ?? source.code);
  followAddress(() => player.open(source, integerParameter("step", first, first, last)));
  player.subscribe(({ state, about: { algorithm, n, name } }) => {
    write(find("#subject"), algorithm ? `${t(`algorithm.${algorithm}`)} · ${n} × ${n}` : name);
    if (!player.busy) writeAddress({ step: state.step }, { lazy: player.playback.playing });
  });
}, report);
