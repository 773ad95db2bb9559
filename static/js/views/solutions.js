// Small boards of the solutions, a page at a time, or in their families.

import { changes, el, fill, find, findAs, set, svg, write } from "../shell/dom.js";
import { language, number, t } from "../shell/i18n.js";
import { report } from "../shell/notices.js";

/**
 * @import { Player, Shown } from "../player/player.js"
 * @import { Solution } from "../player/types.js"
 */

const PAGE = 24;
const FAMILIES_A_PAGE = 12;

/** @param {HTMLElement} root @param {Player} player */
export function solutionsView(root, player) {
  const boards = find(".boards", root);
  const all = findAs("#all-solutions", HTMLInputElement, root);
  const grouped = findAs("#families", HTMLInputElement, root);
  const [earlier, later] = [find("#earlier-page", root), find("#later-page", root)];
  const [newReel, newRequest, newDrawing] = [changes(), changes(), changes()];
  let page = 0;
  let asking = false;
  /** One group for a page of solutions, or one for each family. @type {Solution[][]} */
  let groups = [];

  /** @param {number} to */
  const turn = (to) => {
    page = to;
    player.redraw();
  };
  earlier.addEventListener("click", () => turn(page - 1));
  later.addEventListener("click", () => turn(page + 1));
  for (const box of [all, grouped]) box.addEventListener("change", () => turn(0));

  /** One request at a time; its redraw sends the next. @param {Shown} shown @param {boolean} families @param {number} count */
  async function fetch({ reel }, families, count) {
    const fields = families ? {} : { first: page * PAGE + 1, count };
    if (asking || !newRequest(reel, JSON.stringify(fields))) return;
    asking = true;
    const reply = await reel.source
      .request?.(families ? "families" : "solutions", fields)
      .catch(report);
    asking = false;
    if (reply && reel === player.shown?.reel) groups = reply.families ?? [reply.solutions];
    player.redraw();
  }

  return (/** @type {Shown} */ shown) => {
    const { state, about, reel } = shown;
    if (newReel(reel)) [page, groups] = [0, []];
    grouped.disabled = !about.families;
    const families = grouped.checked && about.families;
    const total = all.checked ? (player.overview?.solutions ?? state.solutions) : state.solutions;
    const known = groups
      .map((group) => group.filter((one) => one.number <= total))
      .filter((group) => group.length);
    const pages = Math.max(1, Math.ceil(families ? known.length / FAMILIES_A_PAGE : total / PAGE));
    page = Math.min(page, pages - 1);
    fetch(shown, families, Math.min(PAGE, total - page * PAGE));

    set(earlier, { disabled: page === 0 });
    set(later, { disabled: page === pages - 1 });
    const place = `${number(page + 1)} / ${number(pages)}`;
    write(
      find(".page", root),
      families ? `${t("solutions.families", { total, count: known.length })} · ${place}` : place,
    );
    const visible = families
      ? known.slice(page * FAMILIES_A_PAGE, (page + 1) * FAMILIES_A_PAGE)
      : known;
    const numbers = visible
      .flat()
      .map((one) => `${one.number}${one.step > state.step}${one.step === state.step}`);
    if (!newDrawing(groups, numbers.join(), language())) return;
    fill(
      boards,
      !total && el("p", { class: "placeholder" }, t("solutions.none")),
      ...visible.map((group) =>
        el(
          "div",
          { class: families ? "family" : "flat" },
          ...group.map((one) => smallBoard(one, state.step, player)),
        ),
      ),
    );
  };
}

/** @param {Solution} solution @param {number} now @param {Player} player */
function smallBoard({ number: ordinal, step, queens }, now, player) {
  const n = queens.length;
  const dark = queens.flatMap((_, row) =>
    queens.map((_, col) => ((row + col) % 2 ? "" : `M${col} ${row}h1v1h-1z`)),
  );
  const name = t("solutions.one", { number: ordinal, step });
  const node = el(
    "button",
    {
      type: "button",
      class: step > now ? "small ahead" : "small",
      "aria-label": name,
      "data-tip": name,
      "aria-current": step === now && "step",
    },
    svg(
      "svg",
      { viewBox: `0 0 ${n} ${n}`, "aria-hidden": "true" },
      svg("path", { d: dark.join("") }),
      ...queens.map((col, row) =>
        svg("circle", { depth: row, cx: col + 0.5, cy: row + 0.5, r: 0.45 }),
      ),
    ),
    number(ordinal),
  );
  node.addEventListener("click", () => player.goTo(step));
  return node;
}
