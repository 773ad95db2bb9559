// All drafts and the progress as one file, for when the address changes and takes its storage with it.

import { download } from "../share/files.js";
import { find, set } from "../shell/dom.js";
import { translate } from "../shell/i18n.js";
import { notify } from "../shell/notices.js";
import { recordsSetAside, whyFleeting } from "../shell/records.js";
import { keepProgress, progress } from "../teaching/progress.js";
import { allDrafts, areAllSaved, isDraft, replaceDraft } from "./drafts.js";

const FORMAT = "queenstep-work";
const VERSION = 1;

/** Shows the page's warning that this browser may not keep the work, where that is so. */
export function warnIfFleeting() {
  const [warning, key] = [find("#fleeting"), whyFleeting()];
  warning.hidden = !key;
  if (!key) return;
  set(find("span", warning), { "data-t": key });
  translate(warning);
  find("button", warning).addEventListener("click", saveWork);
}

export function saveWork() {
  const work = {
    format: FORMAT,
    version: VERSION,
    drafts: allDrafts(),
    progress: progress(),
    aside: recordsSetAside(),
  };
  download(
    new Blob([JSON.stringify(work, null, 1)], { type: "application/json" }),
    "queenstep-work.json",
  );
}

/** Adds to what the browser has. A draft that it replaces can be brought back. @param {File} file */
export async function readWork(file) {
  const work = await new Response(file).json().catch(() => undefined);
  if (work?.format !== FORMAT || !Array.isArray(work.progress?.done))
    return notify("work", ["work.notWork", { name: file.name }]);
  if (work.version > VERSION) return notify("work", ["work.newer", { name: file.name }]);
  const drafts = Object.entries(work.drafts ?? {}).filter(([, draft]) => isDraft(draft));
  for (const [name, { text, earlier }] of drafts) replaceDraft(name, text, earlier);
  const own = progress();
  keepProgress({
    ...work.progress,
    ...own,
    done: [...new Set([...own.done, ...work.progress.done])],
  });
  const values = { drafts: drafts.length, done: work.progress.done.length };
  notify("work", areAllSaved() ? ["work.read", values] : ["write.unsaved"]);
}
