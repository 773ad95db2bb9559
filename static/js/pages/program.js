// The user's own program: its steps, the verdict on it, and a new run whenever it is saved.

import { programViewInAddress, programViewParameters } from "../controls/program-view.js";
import { installShare } from "../share/menu.js";
import { followAddress, integerParameter, link, writeAddress } from "../shell/address.js";
import { changes, find, set } from "../shell/dom.js";
import { notifyBriefly, report } from "../shell/notices.js";
import { startPage } from "../shell/page.js";
import { liveSource } from "../sources/live.js";
import { Socket } from "../sources/socket.js";
import { Finding } from "../views/finding.js";
import { ProgramCard } from "../views/program-card.js";
import { Workbench } from "../workbench.js";

/**
 * @import { ProgramView } from "../controls/program-view.js"
 * @import { Shown } from "../player/player.js"
 * @import { Judgement } from "../player/types.js"
 */

const POLL_MS = 400;

set(find("#waiting span"), { "data-t": "program.running" });
startPage();
const socket = new Socket();
const bench = new Workbench();
const { player } = bench;
const card = new ProgramCard(find("#program"));
const finding = new Finding(find("#program .finding"), () => player.redraw());
const [newFlag, newSize] = [changes(), changes()];
/** @type {ProgramView} */
let view = {};
let revision = "";
/** @type {Judgement | undefined} */
let judgement;
let judging = new AbortController();
/** The step to come back to, while a saved file is too broken to reach it. @type {number | undefined} */
let kept;
/** The size that the file last gave itself. @type {number | null | undefined} */
let ownSize;

/** @param {number} step */
function open(step) {
  // Correct says nothing of a size that was not tried.
  const passed = !judgement || judgement.verdict === "correct";
  if (newSize(view.size) && passed && player.shown) judge(view.size).catch(report);
  return player.open(liveSource(socket, { program: "file", revision, ...view }), step);
}

async function followFile() {
  for (;;) {
    const latest = (await socket.ask({ op: "revision", program: "file" })).revision;
    if (latest !== revision) {
      const first = !revision;
      revision = latest;
      if (first) {
        followAddress(() => {
          view = programViewInAddress("n");
          open(integerParameter("step", 0));
        });
      } else {
        kept ??= player.shown?.state.step ?? 0;
        open(kept);
        notifyBriefly("reload", ["program.reloaded"]);
      }
      judge(view.size).catch(report);
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** @param {number} [size]  one that the page has chosen, which the verdict must cover */
async function judge(size) {
  judging.abort();
  judging = new AbortController();
  const [request, options] = [{ program: "file", revision, size }, { signal: judging.signal }];
  judgement = undefined;
  finding.judge(undefined);
  judgement = (await socket.ask({ op: "verdict", ...request }, options)).verdict;
  finding.judge(judgement);
  finding.explain((await socket.ask({ op: "diagnosis", ...request }, options)).diagnosis);
}

/** @param {Shown} shown */
function guiltyLine({ about, state }) {
  const atEnd = state.event.type === "end" || !state.step;
  return (
    finding.lineAt(about, state.step) ?? (atEnd && about.run?.failed ? about.run.line : undefined)
  );
}

/** A size that was chosen on the page gives way when the file changes its own. @param {Shown} shown */
function followOwnSize({ about: { run }, state }) {
  const [before, now] = [ownSize, run?.usualSize];
  ownSize = now ?? before;
  if (before && now && before !== now && view.size) card.onChoose({ size: undefined }, state.step);
}

card.onChoose = (more, step = player.shown?.state.step ?? 0) => {
  view = { ...view, ...more };
  kept = undefined;
  open(step);
};
finding.onShow = (step) => {
  const size = judgement?.n === player.shown?.about.run?.usualSize ? undefined : judgement?.n;
  card.onChoose({ size, board: undefined, transpose: undefined }, step);
};
player.onSteer = () => {
  kept = undefined;
};
/** @param {Shown} shown */
const parametersOf = ({ state }) => ({ ...programViewParameters(view), step: state.step });
installShare(bench, (shown) => link("/", parametersOf(shown)));
player.subscribe((shown) => {
  followOwnSize(shown);
  card.draw(shown.about, judgement);
  finding.draw(shown.about);
  const line = guiltyLine(shown);
  if (newFlag(line)) bench.setOverlay(line ? { flags: { [line]: "guilty" } } : undefined);
  if (!player.busy) writeAddress(parametersOf(shown), { lazy: player.playback.playing });
});
followFile().catch(report);
