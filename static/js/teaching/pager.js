// The words of a lesson's page, and the buttons that turn it.

import { fill, find, set, write } from "../shell/dom.js";
import { onLanguage, rich, t } from "../shell/i18n.js";

/** @import { Page } from "./view.js" */

export class Pager {
  /** @type {Page[]} */
  pages = [];
  index = 0;
  /** @type {(by: number) => void} */
  onTurn = () => {};
  #buttons = [find("#previous-page"), find("#next-page")];

  constructor() {
    for (const [at, node] of this.#buttons.entries())
      node.addEventListener("click", ({ detail }) => detail === 2 || this.onTurn(at ? 1 : -1)); // not twice for a double click
    onLanguage(() => this.draw());
  }

  get page() {
    return this.pages[this.index];
  }

  get isLast() {
    return this.index === this.pages.length - 1;
  }

  /** Whether a presenter's remote turns pages, and does not step. @param {boolean} on */
  takeRemote(on) {
    for (const [at, node] of this.#buttons.entries())
      set(node, { "data-remote": on && (at ? "pagedown" : "pageup") });
  }

  draw() {
    const { page, index } = this;
    fill(find("#lesson .text"), page && rich(page));
    const time =
      page?.minute === undefined ? "" : `${t("lesson.minute", { minute: page.minute })} · `;
    write(find("#lesson .progress"), `${time}${index + 1} / ${this.pages.length}`);
    set(find("#previous-page"), { "aria-disabled": !index && "true" });
  }
}
