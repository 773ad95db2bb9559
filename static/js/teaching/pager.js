// The words of a lesson's page, and the buttons that turn it.

import { translateText } from "../player/translation.js";
import { changes, fill, find, set, write } from "../shell/dom.js";
import { language, onLanguage, rich, t } from "../shell/i18n.js";

/** @import { Page } from "./view.js" */

export class Pager {
  /** @type {Page[]} */
  pages = [];
  index = 0;
  /** @type {(by: number) => void} */
  onTurn = () => {};
  #buttons = [find("#previous-page"), find("#next-page")];

  #newText = changes();
  #player;

  /** @param {import("../player/player.js").Player} player  whose listing the words speak of */
  constructor(player) {
    this.#player = player;
    const newListing = changes();
    player.subscribe(({ about }) => newListing(about) && this.draw());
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

  /** Sets whether a presenter's remote turns pages, in place of stepping. @param {boolean} on */
  takeRemote(on) {
    for (const [at, node] of this.#buttons.entries())
      set(node, { "data-remote": on && (at ? "pagedown" : "pageup") });
  }

  draw() {
    const { page, index } = this;
    const text = page?.problem ? page : page && translateText(this.#player.shown?.about, page);
    if (this.#newText(text?.[language()])) fill(find("#lesson .text"), text && rich(text));
    const time =
      page?.minute === undefined ? "" : `${t("lesson.minute", { minute: page.minute })} · `;
    write(find("#lesson .progress"), `${time}${index + 1} / ${this.pages.length}`);
    set(find("#previous-page"), { "aria-disabled": !index && "true" });
  }
}
