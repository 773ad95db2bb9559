// Remembered choices. Blocked or damaged storage costs only these.

import { load, store } from "./storage.js";

/**
 * Returns the stored value, if it is still one of the choices.
 * @template T
 * @param {string} name @param {readonly T[]} choices @param {T} fallback
 */
export function recall(name, choices, fallback) {
  const stored = load("localStorage", name);
  return choices.find((choice) => String(choice) === stored) ?? fallback;
}

/** @param {string} name @param {string | number | boolean} value */
export function remember(name, value) {
  store("localStorage", name, value);
}

/**
 * Ties a checkbox or a select to a setting, and applies it now and on each change.
 * @param {HTMLInputElement | HTMLSelectElement} control @param {(value: string) => void} apply
 */
export function bindSetting(control, apply) {
  const current = () =>
    control instanceof HTMLInputElement ? `${control.checked}` : control.value;
  if (control instanceof HTMLInputElement) {
    control.checked = recall(control.id, [true, false], control.checked);
  } else {
    const choices = [...control.options].map((option) => option.value);
    control.value = recall(control.id, choices, control.value);
  }
  control.addEventListener("change", () => {
    remember(control.id, current());
    apply(current());
  });
  apply(current());
}
