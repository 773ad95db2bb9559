// The lines that a fix takes away and adds.

import { el } from "../shell/dom.js";
import { t } from "../shell/i18n.js";

/** Draws changed lines. Each keeps its own indentation, so that it can be typed as it stands. @param {[sign: string, line: number, text: string][]} lines  a sign is `+`, `-` or a space */
export function difference(lines) {
  const rows = lines.map(([sign, , text]) =>
    el(
      sign === "+" ? "ins" : sign === "-" ? "del" : "span",
      {},
      `${sign.replace("-", "−")} ${text}`,
    ),
  );
  return el(
    "pre",
    { class: "fix", tabindex: 0, role: "group", "aria-label": t("bug.fix") },
    ...rows,
  );
}
