// The mark of a rejected try, in the queens' tree and in any other search's.

import { svg } from "../../shell/dom.js";

/** Returns a cross, over a disc that takes the click. */
export function cross() {
  return [svg("circle", { r: 6 }), svg("path", { d: "M-3.2-3.2l6.4 6.4m0-6.4l-6.4 6.4" })];
}
