// How many steps each thing to take away can hold.

/** @import { Phrase } from "../shell/i18n.js" */

/** Returns how many steps a range may have after its first. @param {string} kind */
function mostSteps(kind) {
  const saved = Number(document.documentElement.dataset.mostSaved);
  return { slides: 199, worksheet: 60 }[kind] ?? saved;
}

/**
 * Returns why a range is refused, if it is. One that runs past the search's `end` stops there.
 * @param {string} kind @param {number} from @param {number} to @param {number} end
 * @returns {Phrase | undefined}
 */
export function rangeProblem(kind, from, to, end) {
  if (to < from) return ["share.backwards", { from, to }];
  if (from > end) return ["note.pastEnd", { step: from, last: end }];
  if (kind === "worksheet" && Math.min(to, end) === from) return ["share.noSteps"];
  const fits = from + mostSteps(kind);
  return Math.min(to, end) > fits ? ["share.tooLong", { from, fits }] : undefined;
}
