// The students' address, and its QR code, large enough to scan from a seat.

import { el, fill, find, findAs, labelOf, set, svg, write } from "../shell/dom.js";

/** @typedef {{name: string, url: string, local: boolean, qr: string[]}} Address */

const QUIET_ZONE = 4; // modules, as the QR standard asks

export class Invitation {
  /** @type {Address[]} */
  #addresses = [];
  #dialog = findAs("#invite", HTMLDialogElement);
  #select = findAs("#network", HTMLSelectElement);

  constructor() {
    this.#select.addEventListener("change", () => this.#draw());
  }

  /** Returns the address that students use. */
  get url() {
    return this.#addresses[this.#select.selectedIndex]?.url;
  }

  /** @param {Address[]} addresses */
  offer(addresses) {
    const chosen = this.url;
    this.#addresses = addresses;
    const options = addresses.map(({ name, url }) =>
      el("option", { selected: url === chosen }, `${name} · ${new URL(url).hostname}`),
    );
    fill(this.#select, ...options);
    labelOf("#network").hidden = addresses.length < 2;
    this.#draw();
  }

  show() {
    this.#dialog.showModal();
  }

  #draw() {
    const address = this.#addresses[this.#select.selectedIndex];
    if (!address) return;
    const { url, qr, local } = address;
    const modules = qr.flatMap((row, y) =>
      [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
    );
    const code = findAs("#qr", SVGSVGElement);
    const side = qr.length + 2 * QUIET_ZONE;
    set(code, { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}` });
    fill(code, svg("path", { d: modules.join("") }));
    write(find("#address"), url);
    write(find("#show-invite code"), url.replace("http://", ""));
    find("#no-network").hidden = !local;
  }
}
