// Where this page's requests go.

import { hostFrame } from "../shell/frame.js";
import { Socket } from "./socket.js";

/** A framed page shares its host's, so that a student takes one seat. @returns {import("./requests.js").Connection} */
export function connect() {
  return hostFrame?.connection ?? new Socket();
}
