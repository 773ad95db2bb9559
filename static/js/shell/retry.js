// Tries again what a short break in the network may have cost.

const WAITS_MS = [1000, 2000, 3000];

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Returns what `work` gives, or throws its last error. @template T @param {(tries: number) => Promise<T>} work */
export async function retrying(work) {
  for (const [tries, wait] of WAITS_MS.entries()) {
    try {
      return await work(tries);
    } catch {
      await pause(wait * (0.75 + Math.random() / 2)); // a class does not come back all at once
    }
  }
  return work(WAITS_MS.length);
}
