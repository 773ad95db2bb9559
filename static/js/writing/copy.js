// "Edit a copy": a link that opens the shown program in Write.

import { changes, embedded, find, set } from "../shell/dom.js";
import { language } from "../shell/i18n.js";
import { programText } from "../views/code.js";
import { linkToCode } from "./link.js";

const LARGEST_N = 6; // a larger search has too many lines to step through

/** @param {import("../player/player.js").Player} player */
export function offerCopy(player) {
  const problems = embedded("#problems");
  const changed = changes();
  player.subscribe(({ about }) => {
    if (!changed(about, language())) return;
    const lines = programText(about).split("\n");
    const { name, input, variant } = about.problem ?? {};
    const { judged, lines: own } = (name && problems[name]?.variant[variant ?? ""]) || {};
    // An exercise is called by its judge, and not by its last lines.
    const code = (judged ? lines.slice(0, own) : lines).join("\n").trimEnd();
    const sized = code.replace(
      /^((?:const )?n = )\d+(?=;?$)/m,
      `$1${Math.min(about.n, LARGEST_N)}`,
    );
    const task = judged ? { problem: name, input, copy: 1 } : {};
    const written = about.language ?? "python";
    set(find("#edit-copy"), {
      href: linkToCode(`${sized}\n`, { language: written, ...task }),
      hidden: written !== "python" && written !== "javascript", // Write runs no other
    });
  });
}
