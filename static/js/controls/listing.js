// The code pane's choice of language, and the note under a listing that is a translation.

import { copy } from "../share/files.js";
import { find, findAs, set } from "../shell/dom.js";
import { bindListingLanguage } from "../shell/listing-language.js";
import { programText } from "../views/code.js";

/** @param {import("../player/player.js").Player} player */
export function installListingControls(player) {
  const select = findAs("#listing-language", HTMLSelectElement);
  const note = find("#translated");
  bindListingLanguage(select);
  note.querySelector("button")?.addEventListener("click", () => {
    if (player.shown) copyProgram(player.shown);
  });
  player.subscribe(({ about }) => {
    set(select, { hidden: !Object.keys(about.translations ?? {}).length });
    set(note, { hidden: !about.translation });
    set(document.body, { "data-translated": Boolean(about.translation) });
  });
}

/** @param {import("../player/player.js").Shown} shown */
export function copyProgram({ about }) {
  return copy(programText(about), "share.copied.program");
}
