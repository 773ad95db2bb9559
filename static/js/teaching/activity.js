// Another page of the site, in the place of the player: Try it yourself, Compare or an exercise.

import { siteUrl } from "../shell/address.js";
import { el, find, set } from "../shell/dom.js";
import { language, onLanguage, t } from "../shell/i18n.js";
import { listingChoice } from "../shell/listing-language.js";
import { dismiss, notify } from "../shell/notices.js";
import { isProjecting, onProjector } from "../shell/projector.js";
import { pause } from "../shell/retry.js";

/** @import { Frame } from "../shell/frame.js" */

const RETRY_MS = 2000;

export class Activity {
  /** Takes what the framed page reports. @type {(what: string) => void} */
  onEvent = () => {};
  /** @type {Frame | undefined} */
  #frame;
  #wanted = "";
  #connection;

  /** @param {import("../sources/requests.js").Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    onLanguage(() => this.#frame?.contentDocument?.getElementById("language")?.click());
    onProjector(() =>
      this.#frame?.contentDocument?.documentElement.toggleAttribute(
        "data-projector",
        isProjecting(),
      ),
    );
  }

  /** Returns the framed page's address, from the site's root. An exercise keeps the one that was set. */
  get address() {
    if (!this.#frame) return undefined;
    // The browser's error page is of another origin, and has no document to ask.
    const href = this.#frame.contentDocument?.URL ?? "";
    if (!href.startsWith("http") || isExercise(this.#wanted)) return this.#wanted;
    const url = new URL(href);
    url.searchParams.delete("lang");
    return (
      url.pathname.slice(siteUrl("/").pathname.length - 1).replace(/(.)\/$/, "$1") +
      url.search +
      new URL(this.#wanted, href).hash
    );
  }

  /** Shows a page in place of the player, or with no address brings the player back. @param {string | undefined} address */
  show(address) {
    const [before, page] = [this.address, this.#frame?.contentDocument?.defaultView];
    set(document.body, { "data-activity": Boolean(address) });
    if (address === before) return;
    this.#wanted = address ?? "";
    const url = this.#url;
    const stays = address && before?.split(/[?#]/)[0] === address.split(/[?#]/)[0];
    if (stays && page?.document.documentElement?.hasAttribute("data-ready")) {
      page.history.replaceState(null, "", url.search + url.hash);
      page.dispatchEvent(new Event("popstate"));
      return;
    }
    dismiss("activity");
    this.#frame?.remove();
    this.#frame = undefined;
    if (address) this.#open();
  }

  get #url() {
    const url = siteUrl(this.#wanted);
    url.searchParams.set("lang", language());
    return url;
  }

  #open() {
    /** @type {Frame} */
    const frame = el("iframe", { id: "activity", src: this.#url.href, title: t("class.activity") });
    frame.connection = this.#connection;
    frame.listingChoice = listingChoice;
    for (const what of ["addressed", "steered", "solved"])
      frame.addEventListener(what, () => this.onEvent(what));
    frame.addEventListener("load", () => this.#check(frame));
    this.#frame?.remove();
    this.#frame = frame;
    find("main").append(frame);
  }

  /** Loads the framed page again if a break in the network has cost it its script or its styles. @param {Frame} frame */
  async #check(frame) {
    const root = frame.contentDocument?.documentElement;
    const isStyled = root && getComputedStyle(root).getPropertyValue("--ink") !== "";
    if (root?.hasAttribute("data-ready") && isStyled) {
      dismiss("activity");
      return this.onEvent("addressed"); // it may have gone on to another page
    }
    frame.style.visibility = "hidden";
    notify("activity", ["notice.retrying"]);
    await pause(RETRY_MS * (0.5 + Math.random()));
    if (frame === this.#frame) this.#open();
  }
}

/** @param {string | undefined} address */
export function isExercise(address) {
  return Boolean(address?.startsWith("/write"));
}
