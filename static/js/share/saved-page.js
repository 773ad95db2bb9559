// A static site's saved page: the server's own template, filled with the worker's recording.

import { bodyOf, runtime } from "../runner/download.js";
import { language } from "../shell/i18n.js";
import { listingLanguage } from "../shell/listing-language.js";
import { download } from "./files.js";

/** @param {import("../player/types.js").Source} source @param {number} from @param {number} to @param {import("../player/player.js").Player} player */
export async function saveFromWorker(source, from, to, player) {
  const onProgress = (/** @type {number} */ done) => player.wait(done);
  const [reply, empty] = await Promise.all([
    source.request?.("record", { from, to, code: listingLanguage() }, { onProgress }),
    bodyOf(runtime().saved).then((body) => new Response(body).text()),
  ]).finally(() => player.wait(undefined));
  const page = empty
    .replace('data-language=""', `data-language="${language()}"`)
    .replace(
      /(?<open><script id="recording"[^>]*>)/,
      `$<open>${`${reply?.recording}`.replace(/[^\w+/=]/g, "")}`,
    );
  download(new Blob([page], { type: "text/html" }), `${reply?.name}`);
}
