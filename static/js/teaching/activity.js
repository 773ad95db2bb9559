// Another page of the site, in the place of the player: Try it yourself, Compare or an exercise.

import { siteUrl } from "../shell/address.js";
import { el, find, set } from "../shell/dom.js";
import { language, onLanguage, t } from "../shell/i18n.js";
import { isProjecting, onProjector } from "../shell/projector.js";

/** @import { Frame } from "../shell/frame.js" */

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

  /** Where it stands now, from the site's root. An exercise stays the one that was set. */
  get address() {
    if (!this.#frame) return undefined;
    const { href = "" } = this.#frame.contentWindow?.location ?? {};
    if (!href.startsWith("http") || isExercise(this.#wanted)) return this.#wanted;
    const url = new URL(href);
    url.searchParams.delete("lang");
    return (
      url.pathname.slice(siteUrl("/").pathname.length - 1).replace(/(.)\/$/, "$1") +
      url.search +
      new URL(this.#wanted, href).hash
    );
  }

  /** With no address, the player comes back. @param {string | undefined} address */
  show(address) {
    const [before, page] = [this.address, this.#frame?.contentWindow];
    set(document.body, { "data-activity": Boolean(address) });
    if (address === before) return;
    this.#wanted = address ?? "";
    const url = siteUrl(this.#wanted);
    url.searchParams.set("lang", language());
    const stays = address && before?.split(/[?#]/)[0] === address.split(/[?#]/)[0];
    if (stays && page?.document.documentElement?.hasAttribute("data-ready")) {
      page.history.replaceState(null, "", url.search + url.hash);
      page.dispatchEvent(new Event("popstate"));
      return;
    }
    this.#frame?.remove();
    this.#frame = address
      ? el("iframe", { id: "activity", src: url.href, title: t("class.activity") })
      : undefined;
    if (!this.#frame) return;
    this.#frame.connection = this.#connection;
    for (const what of ["addressed", "steered", "solved"])
      this.#frame.addEventListener(what, () => this.onEvent(what));
    find("main").append(this.#frame);
  }
}

/** @param {string | undefined} address */
export function isExercise(address) {
  return Boolean(address?.startsWith("/write"));
}
