// Puts off work that the user is not waiting to see.

/**
 * Runs `work` once the next frame has been painted, or at once in a tab that paints nothing.
 * @param {() => void} work
 */
export function afterPaint(work) {
  if (document.hidden) work();
  else requestAnimationFrame(() => setTimeout(work));
}
