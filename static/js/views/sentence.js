// The sentence under the board. A screen reader hears it only while the player rests.

import { changes, el, fill, write } from "../shell/dom.js";
import { language, plain, prose } from "../shell/i18n.js";

/** @import { Phrase } from "../shell/i18n.js" */

/** @param {HTMLElement} root */
export function sentenceView(root) {
  const text = el("p", { class: "said" });
  const note = el("p", { class: "note" });
  const spoken = el("p", { class: "unseen", role: "status" });
  const changed = changes();
  root.prepend(text, note, spoken);
  /** @param {Phrase[]} phrases @param {Phrase | undefined} remark @param {boolean} speak */
  return (phrases, remark, speak) => {
    const remarks = remark ? [remark] : [];
    if (!changed(JSON.stringify([phrases, remarks]), speak, language())) return;
    fill(text, prose(phrases));
    fill(note, prose(remarks));
    write(spoken, speak ? plain([...phrases, ...remarks]) : "");
  };
}
