// The lines that a fix takes away and adds.

import { el } from "../shell/dom.js";
import { t } from "../shell/i18n.js";

/** Without the indentation that all have. @param {[sign: string, line: number, text: string][]} lines  a sign is `+`, `-` or a space */
export function difference(lines) {
  const indent = Math.min(...lines.map(([, , text]) => text.length - text.trimStart().length));
  const rows = lines.map(([sign, , text]) =>
    el(
      sign === "+" ? "ins" : sign === "-" ? "del" : "span",
      {},
      `${sign.replace("-", "−")} ${text.slice(indent)}`,
    ),
  );
  return el(
    "pre",
    { class: "fix", tabindex: 0, role: "group", "aria-label": t("bug.fix") },
    ...rows,
  );
}
