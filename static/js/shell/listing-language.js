// The language in which the queens' listings are shown. A link names it, or it is remembered.

import { carryParameter, choiceParameter, parameter } from "./address.js";
import { hostFrame } from "./frame.js";
import { recall, remember } from "./settings.js";

/** @typedef {"python" | "javascript" | "java" | "cpp"} ListingLanguage */

/** @type {ListingLanguage[]} */
const LANGUAGES = ["python", "javascript", "java", "cpp"];
/** @type {Record<string, string>} */
const OTHER_NAMES = { js: "javascript", py: "python", "c++": "cpp", c: "cpp" }; // an address reads + as a space

/** A page in a lesson's frame has the choice of the page around it. */
export const listingChoice = hostFrame?.listingChoice ?? {
  /** @type {ListingLanguage | undefined} */
  language: undefined,
  /** @type {Set<() => void>} */
  listeners: new Set(),
};

/** @returns {ListingLanguage} */
export function listingLanguage() {
  if (!listingChoice.language) {
    const usual = recall("code", LANGUAGES, "python");
    listingChoice.language = choiceParameter("code", LANGUAGES, usual, fullName);
    if (parameter("code") || usual !== "python") carryParameter("code", listingChoice.language);
  }
  return listingChoice.language;
}

/** Shows a language that a class or a saved file names. It is not remembered. @param {string | null | undefined} name */
export function showListingsIn(name) {
  const language = LANGUAGES.find((known) => known === fullName(name?.trim().toLowerCase() ?? ""));
  if (!language || language === listingLanguage()) return;
  listingChoice.language = language;
  for (const listener of listingChoice.listeners) listener();
}

/** @param {() => void} listener */
export function onListingLanguage(listener) {
  listingChoice.listeners.add(listener);
  if (hostFrame) addEventListener("pagehide", () => listingChoice.listeners.delete(listener));
}

/** Makes a select the control of the language. @param {HTMLSelectElement} select */
export function bindListingLanguage(select) {
  select.value = listingLanguage();
  onListingLanguage(() => {
    select.value = listingLanguage();
    if (!hostFrame) carryParameter("code", select.value);
  });
  select.addEventListener("change", () => {
    remember("code", select.value);
    showListingsIn(select.value);
  });
}

/** @param {string} name */
function fullName(name) {
  return OTHER_NAMES[name] ?? name;
}
