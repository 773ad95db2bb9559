// Puts the board, the panes and the controls of the page around one player.

import { Panes } from "./controls/panes.js";
import { installTimeline } from "./controls/timeline.js";
import { installTransport } from "./controls/transport.js";
import { Player } from "./player/player.js";
import { Board } from "./scenes/board/board.js";
import { pictureOf, steadied } from "./scenes/board/picture.js";
import { changes, find, findAs, set, write } from "./shell/dom.js";
import { number, onLanguage } from "./shell/i18n.js";
import { report } from "./shell/notices.js";
import { bindSetting } from "./shell/settings.js";
import { Code, marksOf } from "./views/code.js";
import { countersView } from "./views/counters.js";
import { flagsView, flagTables } from "./views/flags.js";
import { narrate, narrateFocus, narrateHurry } from "./views/narration.js";
import { Order } from "./views/order.js";
import { sentenceView } from "./views/sentence.js";
import { solutionsView } from "./views/solutions.js";
import { Stack } from "./views/stack.js";
import { TreeCanvas } from "./views/tree/canvas.js";
import { treeView } from "./views/tree/tree.js";

/**
 * @import { Shown } from "./player/player.js"
 * @import { Square } from "./player/types.js"
 * @import { Phrase } from "./shell/i18n.js"
 * @import { Badge } from "./scenes/board/board.js"
 * @import { Labels } from "./scenes/board/picture.js"
 *
 * A question borrows the board, the code and the stack, for answers in place of breakpoints.
 * @typedef {object} Overlay
 * @property {(square: Square) => void} [pickSquare]
 * @property {(line: number) => void} [pickLine]
 * @property {(index: number) => void} [pickFrame]
 * @property {Badge[]} [badges]
 * @property {number[]} [lines]
 * @property {Record<number, string>} [flags]
 * @property {number} [frame]
 * @property {Phrase[]} [sentence]  said in place of the step's own
 */

export class Workbench {
  player = new Player(report);
  board = new Board(find("#board-frame"), "board");
  panes = new Panes(() => this.player.redraw());
  /** @type {Overlay | undefined} */
  overlay;

  #code = new Code(find("#code"));
  #stack = new Stack(find("#stack"));
  #order = new Order(find("#order"));
  #sentence = sentenceView(find("#sentence"));
  #counters = countersView(find("#counters"));
  #newSource = changes();
  #tabIsDue = false;
  /** @type {Record<string, (shown: Shown) => void>} */
  #tabs = {};

  constructor() {
    const { player } = this;
    installTransport(player);
    installTimeline(player);
    this.#takePicks();
    if (document.querySelector("[data-pane=tabs]")) this.#addTabs();
    bindSetting(findAs("#labels", HTMLSelectElement), (value) =>
      this.label(/** @type {Labels} */ (value)),
    );
    const helpers = findAs("#helpers", HTMLInputElement);
    helpers.addEventListener("change", () => {
      this.#code.whole = helpers.checked;
      set(document.body, { "data-helpers": helpers.checked });
      player.redraw();
    });
    onLanguage(() => player.redraw());
    player.subscribe((shown) => this.#draw(shown));
  }

  /** @param {Labels} labels */
  label(labels) {
    findAs("#labels", HTMLSelectElement).value = labels;
    this.board.labels = labels;
    this.player.redraw();
  }

  /** @param {Overlay | undefined} overlay */
  setOverlay(overlay) {
    this.overlay = overlay;
    this.board.picksAtOnce = Boolean(overlay?.pickSquare);
    this.board.explains = !overlay?.sentence;
    this.player.redraw();
  }

  #takePicks() {
    const { player } = this;
    this.board.onPick = (square) => {
      if (this.overlay?.pickSquare) this.overlay.pickSquare(square);
      else if (!player.locked) player.breakpoints.toggleSquare(square);
      player.redraw();
    };
    this.#code.onPick = (line) => {
      if (this.overlay?.pickLine) this.overlay.pickLine(line);
      else if (!player.locked && player.shown)
        player.breakpoints.toggleLine(line, player.shown.about);
      player.redraw();
    };
    this.#stack.onPick = (index) =>
      (this.overlay?.pickFrame ?? player.toggleFocus.bind(player))(index);
    this.#order.onPick = (step) => player.goTo(step);
  }

  #addTabs() {
    const flags = flagsView(find("#tables"));
    const output = find("#output");
    const canvas = new TreeCanvas(find("#tree"), () => this.player.redraw());
    this.player.subscribe(() => {
      if (!this.panes.shows("tabs") || this.panes.tab !== "tree") canvas.enlarge(false);
    });
    this.#tabs = {
      tree: treeView(canvas, this.player),
      solutions: solutionsView(find("#solutions"), this.player),
      tables: ({ state, about }) => flags(state, about),
      output({ state }) {
        if (output.textContent === (state.output ?? "")) return;
        write(output, state.output ?? "");
        output.scrollTop = output.scrollHeight;
      },
    };
  }

  /** @param {Shown} shown */
  #draw(shown) {
    const { state, about, buffer } = shown;
    const { player, panes, overlay = {} } = this;
    const { focus, breakpoints } = player;
    const chosen = focus && state.stack[focus.index];
    if (this.#newSource(about)) this.#arrange(shown);

    const { hurried } = player.playback;
    const badges =
      overlay.badges ??
      breakpoints.squares(about).map((square) => ({ square, kind: "breakpoint" }));
    const picture = pictureOf(focus?.state ?? state, about);
    this.board.draw(hurried ? steadied(picture) : picture, {
      animated: player.animated && !focus,
      badges,
    });
    const told = () => (hurried ? narrateHurry(about) : narrate(state, about));
    const phrases = overlay.sentence ?? (chosen ? narrateFocus(chosen) : told());
    this.#sentence(phrases, overlay.sentence ? undefined : player.note, !player.flowing);
    set(find("#stack"), { "data-animated": player.animated });

    const hit = player.atBreakpoint ? breakpoints.lineHit(state.event, about) : undefined;
    const marks = chosen ? { waiting: chosen.line } : marksOf(state, about, hit);
    // Without the sentence, the last line of a call that has ended would pass for the caller's.
    if (overlay.sentence && state.left) marks.current = undefined;
    this.#code.draw(about, {
      ...marks,
      chosen: overlay.lines ?? breakpoints.lines(about),
      flags: overlay.flags,
    });
    if (panes.shows("stack")) this.#stack.draw(state, about, overlay.frame ?? focus?.index);
    this.#counters(state, about);
    if (about.kind === "algorithm" && panes.shows("order")) {
      this.#order.draw(state, about, () => buffer.recent(state.step), hurried);
    }
    if (panes.shows("tabs")) {
      write(find("[data-tab=solutions] .count"), number(state.solutions));
      this.#drawTab(shown);
    }
  }

  /** After a press the board is painted first: a new tree takes as long again. @param {Shown} shown */
  #drawTab(shown) {
    const draw = () => {
      this.#tabIsDue = false;
      this.#tabs[this.panes.tab]?.(this.player.shown ?? shown);
    };
    if (this.player.flowing) draw();
    else if (!this.#tabIsDue) {
      this.#tabIsDue = true;
      requestAnimationFrame(() => requestAnimationFrame(draw));
    }
  }

  /** Offers the panes that this kind of source can fill. @param {Shown} shown */
  #arrange({ about }) {
    set(document.body, {
      "data-source": about.kind,
      "data-algorithm": about.algorithm,
      "data-boardless": !about.n,
    });
    document.body.style.setProperty(
      "--deepest",
      about.kind === "program" ? null : `${about.n + 1}`,
    );
    if (!this.#tabs.tree) return;
    const hasFlags = flagTables(about).length > 0;
    this.panes.offer("tables", hasFlags);
    this.panes.offer("output", about.kind === "program");
    if (hasFlags) this.panes.choose("tables");
  }
}
