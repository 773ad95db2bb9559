// An algorithm's list of columns, with each entry beside its row.

import { changes, el, fill, set } from "../../shell/dom.js";
import { language, t } from "../../shell/i18n.js";

/** @import { Picture } from "./picture.js" */

/** @param {HTMLElement} root */
export function listView(root) {
  const changed = changes();
  return (/** @type {Picture} */ { list }) => {
    if (!changed(`${list?.values}`, list?.live, language())) return;
    set(root, { hidden: !list, "aria-label": list?.name, "data-name": list?.name });
    const entries = list?.values.map((value, row) => {
      const kind = value < 0 ? "unset" : row < list.live ? "live" : "stale";
      const tip = t(`list.${kind}`, { name: list.name, row, value });
      return el(
        "span",
        { class: kind, depth: row, role: "img", "aria-label": tip, "data-tip": tip },
        `${value}`.replace("-", "−"),
      );
    });
    fill(root, ...(entries ?? []));
  };
}
