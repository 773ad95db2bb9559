// An algorithm's tables of flags, with the entries that this step read or wrote.

import { spell } from "../player/translation.js";
import { changes, el, fill } from "../shell/dom.js";
import { language, t } from "../shell/i18n.js";

/** @import { About, State } from "../player/types.js" */

/** @param {About} about */
export function flagTables(about) {
  return about.tables.filter((table) => table.shape === "flags");
}

/** @param {HTMLElement} root */
export function flagsView(root) {
  const changed = changes();
  return (/** @type {State} */ { step, event, tables }, /** @type {About} */ about) => {
    if (!changed(step, about, language())) return;
    const strips = flagTables(about).map(({ name, first }) => {
      /** @param {unknown[][] | undefined} uses @param {number} at */
      const has = (uses, at) => uses?.some(([table, index]) => table === name && index === at);
      const entries = (tables[name] ?? []).map((value, at) => {
        const use = has(event.reads, at) ? "read" : has(event.writes, at) && "written";
        const tip = `${name}[${first + at}] = ${spell(about, value ? "True" : "False")}`;
        const attributes = {
          role: "listitem",
          "data-on": Boolean(value),
          "data-use": use,
          "data-tip": tip,
          "aria-label": tip,
        };
        return el("span", attributes, `${first + at}`.replace("-", "−"));
      });
      const values = { yes: spell(about, "True"), shift: about.translation ? " + n − 1" : "" };
      const title = el("p", {}, el("code", {}, name), " ", t(`table.${name}`, values));
      return el(
        "div",
        { class: "flags", "data-table": name },
        title,
        el("div", { role: "list" }, ...entries),
      );
    });
    fill(root, ...strips);
  };
}
