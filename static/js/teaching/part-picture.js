// The picture of a part of the path: a real step of one of its programs.

import { StepBuffer } from "../player/step-buffer.js";
import { boardImage } from "../scenes/board/image.js";
import { pictureOf } from "../scenes/board/picture.js";
import { sceneImage } from "../scenes/scene.js";
import { fill } from "../shell/dom.js";
import { liveSource } from "../sources/live.js";
import { callsPicture } from "../views/call-tree/image.js";

/** @param {HTMLElement} frame  with the step in `data-picture` @param {import("../sources/requests.js").Connection} socket */
export async function drawPartPicture(frame, socket) {
  const { step, ...which } = JSON.parse(frame.dataset.picture ?? "{}");
  const buffer = new StepBuffer(liveSource(socket, which));
  const state = buffer.peek(await buffer.reach(step, {}));
  const { about } = buffer;
  if (!about) return;
  const image = about.n ? boardImage(pictureOf(state, about), "none") : sceneImage(state, about);
  frame.classList.toggle("canvas", !image);
  fill(frame, image ?? callsPicture(state, about, 230, 200));
}
