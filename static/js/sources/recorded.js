// A source whose steps are inside the page, as solver/teaching/recording.py packs them.

/** @import { Source } from "../player/types.js" */

/** @param {string} packed  gzipped JSON in base 64 @returns {Promise<Source>} */
export async function recordedSource(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { about, first, last, overview, chunks } = await new Response(stream).json();
  return {
    first,
    last,
    describe: async () => about,
    overview: async () => overview,
    steps: async (from) => chunks[from],
  };
}
