// Where this page's requests go.

import { isSite } from "../shell/address.js";
import { hostFrame } from "../shell/frame.js";
import { SiteConnection } from "./site.js";
import { Socket } from "./socket.js";

/** Returns a connection. A framed page shares its host's, so that a student takes one seat. @returns {import("./requests.js").Connection} */
export function connect() {
  return hostFrame?.connection ?? (isSite ? new SiteConnection() : new Socket());
}
