// What every page has: the language, the theme, the menus and the help.

import { choiceParameter, link, parameter, setParameter } from "./address.js";
import { closest, find, findAll, findAs, set } from "./dom.js";
import { hostFrame, tellHost } from "./frame.js";
import { language, onLanguage, setLanguage } from "./i18n.js";
import { teacherSecret } from "./identity.js";
import { installKeys } from "./keys.js";
import { listingLanguage, onListingLanguage } from "./listing-language.js";
import { installMenus } from "./menus.js";
import { installPalette } from "./palette.js";
import { installProjector } from "./projector.js";
import { bindSetting, recall, remember } from "./settings.js";
import { installTooltips } from "./tooltip.js";

/** @import { Language } from "./i18n.js" */

/** @type {Language[]} */
const LANGUAGES = ["en", "zh"];
const root = document.documentElement;

export function startPage() {
  // Firefox 113 and 114 pass the style sheet's test of a browser's age, but lack this and module workers.
  if (!("toSorted" in Array.prototype)) find("#too-old").style.display = "block";
  onLanguage(() => {
    document.title = `${find("h1").textContent} · Queenstep`;
    set(find("#language"), { lang: language() === "en" ? "zh-Hans" : "en" });
  });
  setLanguage(firstLanguage());
  listingLanguage(); // reads the address, so that the links keep what it says
  drawLinks();
  onLanguage(drawLinks);
  onListingLanguage(() => queueMicrotask(drawLinks));
  find("#language").addEventListener("click", () => {
    const other = language() === "en" ? "zh" : "en";
    remember("language", other);
    setParameter("lang", other);
    setLanguage(other);
  });
  installPalette();
  installTheme();
  installMenus();
  installTooltips();
  installProjector();
  installKeys();
  find("#show-help").addEventListener("click", () =>
    findAs("#help", HTMLDialogElement).showModal(),
  );
  set(root, { "data-framed": Boolean(hostFrame), "data-embed": parameter("embed") === "1" });
  for (const type of ["click", "change"])
    addEventListener(
      type,
      (event) => closest(event, "button, select, .square, [role=slider]") && tellHost("steered"),
    );
  root.dataset.ready = "";
}

/** Returns the algorithms' names and the largest n, as the server has them. */
export function offered() {
  return {
    algorithms: root.dataset.algorithms?.split(" ") ?? [],
    maxN: Number(root.dataset.site ?? root.dataset.maxN),
  };
}

function drawLinks() {
  for (const anchor of findAll("a[data-path]")) {
    const { path = "" } = anchor.dataset;
    set(anchor, { href: link(path === "/join" && teacherSecret() ? "/teach" : path) });
  }
}

function firstLanguage() {
  const base = (/** @type {string} */ tag) => tag.toLowerCase().split(/[-_]/)[0] ?? "";
  const wanted = [root.dataset.language ?? "", ...navigator.languages].map(base);
  const first = wanted.find((tag) => LANGUAGES.some((known) => known === tag));
  const usual = recall("language", LANGUAGES, first === "zh" ? "zh" : "en");
  return choiceParameter("lang", LANGUAGES, usual, base);
}

function installTheme() {
  const select = findAs("#theme", HTMLSelectElement);
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const system = dark.matches ? "dark" : "light";
    root.dataset.theme = select.value === "system" ? system : select.value;
  };
  dark.addEventListener("change", apply);
  bindSetting(select, apply);
}
