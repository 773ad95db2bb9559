// Keeps the limits of a run in Pyodide, through the signal that Python polls every few lines.

/**
 * Returns the `arm` and `disarm` of the module `queenstep_host`.
 * @param {() => import("pyodide").PyodideAPI} python @param {() => boolean} isFull
 */
export function alarm(python, isFull) {
  return {
    /** @param {number} seconds @param {number} late @param {number} full  the two signals */
    arm(seconds, late, full) {
      const deadline = Date.now() + 1000 * seconds;
      let asked = 0;
      const signals = {
        get 0() {
          return ++asked & 15 ? 0 : isFull() ? full : Date.now() > deadline ? late : 0;
        },
        set 0(_) {},
      };
      python().setInterruptBuffer(/** @type {any} */ (signals));
    },
    disarm: () => python().setInterruptBuffer(/** @type {any} */ (undefined)),
  };
}
