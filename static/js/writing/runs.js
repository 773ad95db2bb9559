// Run and Stop: gives the editor's text to the worker, and says how far it has come.

import { bringIntoView, fill, find, set, write } from "../shell/dom.js";
import { onLanguage, prose, t } from "../shell/i18n.js";
import { report } from "../shell/notices.js";
import { Refusal } from "../sources/requests.js";
import { WorkerConnection } from "../sources/worker.js";
import { Examination } from "../views/examination.js";
import { LANGUAGES, languageCalled } from "./languages.js";

/**
 * @import { Phrase } from "../shell/i18n.js"
 * @import { Workbench } from "../workbench.js"
 * @import { Editor } from "./editor.js"
 * @import { Task } from "./task.js"
 */

const UNREADABLE = [
  "syntax",
  "python2",
  "empty",
  "language",
  "large",
  "notebook",
  "async",
  "undefined",
];

export class Runs {
  /** @type {(verdict: string) => void} */
  onVerdict = () => {};

  #worker = new WorkerConnection();
  /** While one is on its way. @type {AbortController | undefined} */
  #running;
  /** Whether the player has steps of the last text that ran. */
  #hasSteps = false;
  /** Why the last run gave no verdict. @type {Phrase[]} */
  #mishap = [];
  #examination;
  #player;
  #editor;
  #task;

  /** @param {Workbench} bench @param {Editor} editor @param {Task} task */
  constructor(bench, editor, task) {
    this.#player = bench.player;
    this.#editor = editor;
    this.#task = task;
    this.#examination = new Examination(bench, this.#worker);
    this.#examination.onVerdict = () => this.#judged();
    this.#examination.onRerun = () => this.run();
    this.#worker.onPhase = () => this.draw();
    editor.onBreakpoints = () => this.#placeBreakpoints();
    find("#stop").addEventListener("click", () => this.#stop());
    onLanguage(() => this.draw());
  }

  async run() {
    const [editor, examination, player] = [this.#editor, this.#examination, this.#player];
    const { text } = editor;
    this.#abandon();
    const running = new AbortController();
    [this.#running, this.#mishap] = [running, []];
    player.playback.pause();
    examination.forget();
    this.draw();
    try {
      await this.#worker.load({ text, ...this.#task.judging }, { signal: running.signal });
      examination.look({
        input: examination.typed || undefined,
        asQueens: examination.view.asQueens,
      });
      editor.ran = text;
      await examination.judge();
      await examination.open(0);
      running.signal.throwIfAborted();
      await this.#arrived();
    } catch (error) {
      if (running.signal.aborted) return;
      this.#hasSteps = false;
      if (error instanceof Refusal && error.phrases.length) this.#mishap = error.phrases;
      else if (this.#worker.phase.name !== "failed") report(error);
    }
    if (this.#running === running) this.#running = undefined;
    this.draw();
    bringIntoView(find("#program"));
  }

  /** The language that the code turned out to be in, if that is not the chosen one. */
  get otherLanguage() {
    const { reason, phrases } = this.#examination.judgement ?? {};
    return reason === "language" ? languageCalled(`${phrases?.[0]?.[1]?.detail}`) : undefined;
  }

  /** For another task. */
  clear() {
    this.#abandon();
    this.#player.playback.pause();
    this.#examination.forget();
    this.#examination.look({});
    [this.#hasSteps, this.#mishap] = [false, []];
    this.draw();
  }

  draw() {
    const { phase } = this.#worker;
    const { judgement } = this.#examination;
    const running = Boolean(this.#running);
    const old = !running && Boolean(judgement) && !this.#editor.isAsRun;
    set(document.body, { "data-steps": this.#hasSteps, "data-old": old, "data-running": running });
    set(find("#program"), {
      "data-judged": Boolean(judgement),
      "data-reason": judgement?.reason,
      "data-fixed": Boolean(this.#task.bug),
    });
    find("#old").hidden = !old;
    find("#stop").hidden = !running;
    this.#player.hold(running || !this.#hasSteps);
    this.#player.redraw();
    for (const part of ["#transport", ".stage", ".upper"]) find(part).inert = !this.#hasSteps;
    const loading = phase.name === "downloading" || phase.name === "starting";
    const bar = find("#runtime-progress");
    bar.hidden = !loading && !running;
    set(bar, { value: phase.name === "downloading" ? phase.done : undefined });
    fill(find("#run-status"), prose(this.#status()));
    const other = !old && this.otherLanguage;
    const move = find("#move-code");
    move.hidden = !other;
    write(move, other ? t("write.move", { language: LANGUAGES[other].title }) : "");
  }

  /** @returns {Phrase[]} */
  #status() {
    const { phase, hasLostRuns } = this.#worker;
    const judged = this.#examination.judgement;
    if (phase.name === "failed") return [["write.status.failed", { message: phase.message }]];
    if (this.#mishap.length) return this.#mishap;
    if (phase.name === "starting" && this.#running && hasLostRuns) return [["write.status.stuck"]];
    if (phase.name !== "ready" && (this.#running || !judged))
      return [[`write.status.${phase.name}`]];
    if (this.#running) return [[judged ? "write.status.steps" : "write.status.running"]];
    return judged ? [] : [["write.status.ready"]];
  }

  #abandon() {
    if (!this.#running) return;
    this.#running.abort();
    this.#running = undefined;
    this.#worker.stop();
  }

  #stop() {
    this.clear();
    this.#mishap = [["write.status.stopped"]];
    this.draw();
    find("#run").focus();
  }

  #judged() {
    const { verdict = "", reason = "" } = this.#examination.judgement ?? {};
    // Edited copies of a program that gets stuck would get stuck too.
    const hopeless =
      this.#worker.hasLostRuns || UNREADABLE.includes(reason) || this.#task.judging.prints;
    if (hopeless) this.#examination.leaveUnexplained();
    this.draw();
    this.onVerdict(verdict);
  }

  /** Without a verdict to read, what it printed is the result. */
  async #arrived() {
    const { about, buffer } = this.#player.shown ?? {};
    this.#hasSteps = Object.keys(about?.stops ?? {}).length > 0;
    this.#placeBreakpoints();
    const unjudged = this.#examination.judgement?.verdict === "unknown";
    const last = unjudged ? await buffer?.source.steps(Number.MAX_SAFE_INTEGER, 0, {}) : undefined;
    const printed = find("#printed");
    write(printed, last?.state.output?.trimEnd() ?? "");
    requestAnimationFrame(() => printed.scrollTo(0, printed.scrollHeight));
  }

  #placeBreakpoints() {
    const { shown, breakpoints } = this.#player;
    if (shown && this.#editor.isAsRun)
      breakpoints.placeLines(this.#editor.breakpoints, shown.about);
  }
}
