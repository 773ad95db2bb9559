// The card over a user's program: its name, how it ended, and the choice of what is drawn.

import { changes, el, fill, find, findAll, findAs, set, write } from "../shell/dom.js";
import { language, prose, rich } from "../shell/i18n.js";

/**
 * @import { ProgramView } from "../controls/program-view.js"
 * @import { About, Judgement, Run } from "../player/types.js"
 */

const MOST_DRAWN = 6;

export class ProgramCard {
  /** Without a step, the player stays where it is. @type {(more: ProgramView, step?: number) => void} */
  onChoose = () => {};

  #size = findAs("#size", HTMLSelectElement);
  #variable = findAs("#variable", HTMLSelectElement);
  #transpose = findAs("#transpose", HTMLInputElement);
  #picks = find("#variables-menu .sheet");
  #newRun = changes();
  #newPicks = changes();
  #newWords = changes();
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    const [size, variable, transpose] = [this.#size, this.#variable, this.#transpose];
    size.addEventListener("change", () => this.onChoose({ size: Number(size.value) }, 0));
    variable.addEventListener("change", () =>
      this.onChoose({ board: variable.value, transpose: undefined }),
    );
    transpose.addEventListener("change", () => this.onChoose({ transpose: transpose.checked }));
    this.#picks.addEventListener("change", () => {
      this.onChoose({ draw: this.#boxes.filter((box) => box.checked).map((box) => box.value) });
    });
  }

  get #boxes() {
    return findAll("input", this.#picks).filter((box) => box instanceof HTMLInputElement);
  }

  /** @param {About} about @param {Judgement | undefined} judgement */
  draw(about, judgement) {
    const { run } = about;
    if (!run) return;
    // Only for a new run: a late verdict must not undo a choice that is still loading.
    if (this.#newRun(about)) this.#drawControls(about, run);
    if (this.#newWords(about, judgement, language())) this.#drawWords(about, run, judgement);
  }

  /** @param {About} about @param {Run} run */
  #drawControls({ drawn = [] }, { resizable, size, boards, board, transposed, variables }) {
    this.#size.disabled = !resizable;
    this.#size.value = `${size}`;
    fill(this.#variable, ...boards.map((one) => el("option", { selected: one === board }, one)));
    this.#transpose.checked = transposed;
    find(".drawn", this.#root).hidden = !board;
    find("#variables-menu").hidden = !variables.length;
    set(this.#root, { "data-menu-alone": !board && variables.length > 0 });
    if (this.#newPicks(`${variables}`)) {
      const pick = (/** @type {string} */ value) =>
        el(
          "label",
          { class: "check" },
          el("input", { type: "checkbox", value }),
          el("code", {}, value),
        );
      fill(this.#picks, ...variables.map(pick));
    }
    for (const box of this.#boxes) {
      box.checked = drawn.some(({ name }) => name === box.value);
      box.disabled = !box.checked && drawn.length >= MOST_DRAWN;
    }
  }

  /** @param {About} about @param {Run} run @param {Judgement | undefined} judgement */
  #drawWords({ name, problem }, run, judgement) {
    const { verdict = "waiting", n } = judgement ?? {};
    const aboutQueens = run.queens || verdict === "correct";
    this.#size.hidden = !aboutQueens || !run.size || Boolean(problem);
    write(find(".file", this.#root), name);
    fill(find(".launch", this.#root), run.launch && rich(...run.launch));
    const told = verdict !== "correct" && verdict !== "wrong" && (n ?? run.size) === run.size;
    fill(find(".ending", this.#root), (run.cut || (run.failed && !told)) && prose(run.ending));
  }
}
