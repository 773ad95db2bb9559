// Two algorithms at the same place in the search, and what backtracking saves.

import { algorithmParameter, Choice, marks, sizeParameter } from "../controls/choice.js";
import { installListingControls } from "../controls/listing.js";
import { installTimeline } from "../controls/timeline.js";
import { installTransport } from "../controls/transport.js";
import { Player } from "../player/player.js";
import { Board } from "../scenes/board/board.js";
import { pictureOf } from "../scenes/board/picture.js";
import { followAddress, writeAddress } from "../shell/address.js";
import { bringIntoView, changes, find, findAs, range, set } from "../shell/dom.js";
import { onLanguage } from "../shell/i18n.js";
import { report } from "../shell/notices.js";
import { offered, startPage } from "../shell/page.js";
import { bindSetting } from "../shell/settings.js";
import { connect } from "../sources/connect.js";
import { liveSource } from "../sources/live.js";
import { noteDone } from "../teaching/progress.js";
import { Code, lineMarks } from "../views/code.js";
import { flagsView } from "../views/flags.js";
import { drawGrowth } from "../views/growth.js";
import { narrate, narrateHurry } from "../views/narration.js";
import { sentenceView } from "../views/sentence.js";

/**
 * @import { Shown } from "../player/player.js"
 * @import { Overview } from "../player/types.js"
 * @import { Labels } from "../scenes/board/picture.js"
 */

startPage();
const socket = connect();
// The controls move the leader, and the other follows. The one with `mark` steps leads.
const [leader, follower] = [new Player(report), new Player(report)];
const [led, followed] = [new Choice(leader, socket), new Choice(follower, socket)];
const [left, right] = [side("left"), side("right")];
const size = findAs("#size", HTMLSelectElement);
/** @type {(Overview | undefined)[]} */
const totals = range(offered().maxN).map(() => undefined);
const newPlace = changes();
let push = false;
let wantsWhy = false;

/** @param {string} id */
function side(id) {
  const root = find(`#${id}`);
  const board = new Board(find(".frame-of-board", root));
  const code = new Code(find(".listing", root));
  const flags = flagsView(find(".tables", root));
  const sentence = sentenceView(find(".sentence", root));
  const { breakpoints } = leader;
  board.onPick = (square) => breakpoints.toggleSquare(square);
  /** @param {Shown} shown @param {Player} player */
  const draw = ({ state, about }, player) => {
    const badges = breakpoints.squares(about).map((square) => ({ square, kind: "breakpoint" }));
    board.draw(pictureOf(state, about), { animated: leader.animated, badges });
    const hit = leader.atBreakpoint ? breakpoints.lineHit(state.event, about) : undefined;
    code.onPick = (line) => breakpoints.toggleLine(line, about);
    code.draw(about, { ...lineMarks(state, about, hit), chosen: breakpoints.lines(about) });
    flags(state, about);
    sentence(
      leader.playback.hurried ? narrateHurry(about) : narrate(state, about),
      player.note,
      !leader.playback.playing,
    );
  };
  return { select: findAs("select", HTMLSelectElement, root), board, draw };
}

/** @returns {[typeof left, typeof left]} */
function leaderFirst() {
  return marks(right.select.value) && !marks(left.select.value) ? [right, left] : [left, right];
}

function redraw() {
  leader.redraw();
  follower.redraw();
  drawGrowth(totals, Number(size.value));
}

installTransport(leader);
installTimeline(leader);
installListingControls(leader);
for (const select of [left.select, right.select, size]) {
  select.addEventListener("change", () => {
    const { value } = leaderFirst()[0].select;
    led.open(value, Number(size.value), select === size ? 0 : led.placeIn(value));
    push = true;
    redraw();
  });
}
followAddress(() => {
  left.select.value = algorithmParameter("algorithm", "matrix");
  right.select.value = algorithmParameter("against", "diagonals");
  wantsWhy = location.hash === "#why";
  led.openAddress(leaderFirst()[0].select.value, sizeParameter());
  redraw();
});
bindSetting(findAs("#labels", HTMLSelectElement), (value) => {
  for (const { board } of [left, right]) board.labels = /** @type {Labels} */ (value);
  redraw();
});
onLanguage(redraw);

const hasMoved = changes();
leader.subscribe((shown) => {
  const { algorithm, n } = shown.about;
  if (!led.is(algorithm, n)) return;
  const [first, second] = leaderFirst();
  first.draw(shown, leader);
  set(document.body, { "data-step": shown.state.step });
  if (hasMoved(shown.state.step > 0) && shown.state.step > 0) noteDone();
  const other = second.select.value;
  const place = led.placeIn(other);
  if (newPlace(other, n, place)) followed.follow({ algorithm: other, n }, place);
  follower.redraw();
  const parameters = {
    algorithm: left.select.value,
    against: right.select.value,
    n,
    step: shown.state.step,
  };
  if (leader.busy) return;
  writeAddress(parameters, { push, lazy: leader.playback.playing });
  push = false;
});
follower.subscribe((shown) => {
  leaderFirst()[1].draw(shown, follower);
  if (wantsWhy) bringIntoView(find("#why"), "start"); // only now has all above it its height
  wantsWhy = false;
});

async function countAll() {
  for (const at of totals.keys()) {
    totals[at] = await liveSource(socket, { n: at + 1 }).overview({});
    drawGrowth(totals, Number(size.value));
  }
}
countAll().catch(report);
