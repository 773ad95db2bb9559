// A first visit: what this is, and the search in four pictures, until the first step is taken.

import { StepBuffer } from "../player/step-buffer.js";
import { boardImage } from "../scenes/board/image.js";
import { pictureOf } from "../scenes/board/picture.js";
import { fill, find, findAll, set } from "../shell/dom.js";
import { report } from "../shell/notices.js";
import { recall, remember } from "../shell/settings.js";

/**
 * @import { Source } from "../player/types.js"
 * @import { Workbench } from "../workbench.js"
 */

/**
 * @param {Workbench} bench @param {Source} example  the search that the pictures are steps of
 * @param {() => boolean} hasRoom  whether nothing else has asked for the panes
 */
export function installWelcome({ player, panes }, example, hasRoom) {
  let newcomer = !recall("visited", [true], false);
  /** @type {boolean | undefined} */
  let shown;
  player.subscribe(({ state, about }) => {
    if (newcomer && state.step > 0 && !about.run) {
      newcomer = false;
      remember("visited", true);
    }
    if (shown === (newcomer && hasRoom())) return;
    shown = newcomer && hasRoom();
    set(document.body, { "data-welcome": shown });
    for (const part of findAll(".welcome")) part.hidden = !shown;
    panes.override("welcome", shown ? { stack: false, order: false, tabs: false } : {});
    if (shown) drawPictures(new StepBuffer(example)).catch(report);
  });
  find("#start").addEventListener("click", () => player.playback.play());
}

/** @param {StepBuffer} buffer */
async function drawPictures(buffer) {
  for (const frame of findAll("#pictures [data-example]")) {
    const state = buffer.peek(await buffer.reach(Number(frame.dataset.example), {}));
    if (buffer.about) fill(frame, boardImage(pictureOf(state, buffer.about), "data"));
  }
}
