// The user's own program: its steps, the verdict on it, and a new run whenever it is saved.

import {
  choiceParameter,
  followAddress,
  integerParameter,
  parameter,
  writeAddress,
} from "../shell/address.js";
import { changes, el, fill, find, findAs, set, write } from "../shell/dom.js";
import { language, prose, rich, t } from "../shell/i18n.js";
import { notifyBriefly, report } from "../shell/notices.js";
import { offered, startPage } from "../shell/page.js";
import { liveSource } from "../sources/live.js";
import { Socket } from "../sources/socket.js";
import { Workbench } from "../workbench.js";

/**
 * @import { Shown } from "../player/player.js"
 * @import { Judgement } from "../player/types.js"
 */

const POLL_MS = 400;

set(find("#waiting span"), { "data-t": "program.running" });
startPage();
const socket = new Socket();
const bench = new Workbench();
const { player } = bench;
const size = findAs("#size", HTMLSelectElement);
const variable = findAs("#variable", HTMLSelectElement);
const transpose = findAs("#transpose", HTMLInputElement);
const [newRun, newCard, newFlag] = [changes(), changes(), changes()];
/** What the user has chosen; the rest is the server's choice. @type {{size?: number, board?: string, transpose?: boolean}} */
let chosen = {};
let revision = "";
/** @type {Judgement | undefined} */
let judgement;

/** @param {number} step */
function open(step) {
  return player.open(liveSource(socket, { program: "file", revision, ...chosen }), step);
}

function readAddress() {
  const turned = parameter("transpose") && choiceParameter("transpose", ["0", "1"], "0");
  chosen = {
    size: parameter("n") ? integerParameter("n", 4, 1, offered().maxN) : undefined,
    board: parameter("board"),
    transpose: turned ? turned === "1" : undefined,
  };
  open(integerParameter("step", 0));
}

async function followFile() {
  for (;;) {
    const latest = (await socket.ask({ op: "revision", program: "file" })).revision;
    if (latest !== revision) {
      const first = !revision;
      revision = latest;
      if (first) followAddress(readAddress);
      else {
        open(player.shown?.state.step ?? 0);
        notifyBriefly("reload", ["program.reloaded"]);
      }
      judge().catch(report);
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

async function judge() {
  const judged = revision;
  judgement = undefined;
  player.redraw();
  const { verdict } = await socket.ask({ op: "verdict", program: "file", revision });
  if (judged === revision) judgement = verdict;
  player.redraw();
}

/** Only for a new run: a late verdict must not undo a choice that is still loading. @param {Shown} shown */
function drawControls({ about: { run } }) {
  if (!run) return;
  set(size, { disabled: !run.resizable, hidden: !run.size });
  size.value = `${run.size}`;
  fill(variable, ...run.boards.map((one) => el("option", { selected: one === run.board }, one)));
  transpose.checked = run.transposed;
  find("#program .drawn").hidden = !run.board;
}

/** @param {Shown} shown */
function drawCard({ about: { name, run } }) {
  if (!run) return;
  write(find("#program .file"), name);
  write(find(".boardless"), t(run.failed ? "program.noBoardYet" : "program.noBoard"));
  fill(find("#program .launch"), run.size ? rich(...run.launch) : "");
  const { verdict = "waiting", phrases = [], step, n } = judgement ?? {};
  const outcome =
    verdict === "correct" ? "right" : phrases.length && verdict !== "unknown" && "wrong";
  set(find("#program .verdict"), { "data-outcome": outcome });
  fill(find("#program .verdict"), prose([[`program.verdict.${verdict}`], ...phrases]));
  find("#show-fault").hidden = !step;
  const told = verdict !== "correct" && verdict !== "wrong" && (n ?? null) === run.size;
  fill(find("#program .ending"), (run.cut || (run.failed && !told)) && prose(run.ending));
}

/** @param {Shown} shown */
function guiltyLine({ about: { run }, state }) {
  const { step, line, n } = judgement ?? {};
  if (state.step === step && run?.size === (n ?? null)) return line;
  const atEnd = state.event.type === "end" || !step;
  return atEnd && run?.failed ? run.line : undefined;
}

/** @param {typeof chosen} more @param {number} step */
function choose(more, step) {
  chosen = { ...chosen, ...more };
  open(step);
}

const here = () => player.shown?.state.step ?? 0;
size.addEventListener("change", () => choose({ size: Number(size.value) }, 0));
variable.addEventListener("change", () =>
  choose({ board: variable.value, transpose: undefined }, here()),
);
transpose.addEventListener("change", () => choose({ transpose: transpose.checked }, here()));
find("#show-fault").addEventListener("click", () => {
  choose({ size: judgement?.n, board: undefined, transpose: undefined }, judgement?.step ?? 0);
});

player.subscribe((shown) => {
  if (newRun(shown.about)) drawControls(shown);
  if (newCard(shown.about, judgement, language())) drawCard(shown);
  const line = guiltyLine(shown);
  if (newFlag(line)) bench.setOverlay(line ? { flags: { [line]: "guilty" } } : undefined);
  if (player.busy) return;
  const turned = chosen.transpose === undefined ? undefined : Number(chosen.transpose);
  const parameters = {
    n: chosen.size,
    board: chosen.board,
    transpose: turned,
    step: shown.state.step,
  };
  writeAddress(parameters, { lazy: player.playback.playing });
});
followFile().catch(report);
