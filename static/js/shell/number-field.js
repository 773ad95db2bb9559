// A field for a number to go to. An iPhone's number pad has no Enter, so leaving it counts too.

import { wholeNumber } from "./address.js";

/**
 * @param {HTMLInputElement} field  alone in its form
 * @param {(number: number | undefined) => void} take  undefined for text that is no whole number
 */
export function onNumber(field, take) {
  let taken = false; // Enter makes both a change and a submit
  const commit = () => {
    if (!taken) take(wholeNumber(field.value));
    taken = true;
    setTimeout(() => {
      taken = false;
    });
  };
  field.addEventListener("focus", () => field.select());
  field.addEventListener("input", () => {
    taken = false;
  });
  field.addEventListener("change", commit);
  field.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    commit();
    field.blur();
  });
}
