// A page of the site may stand in the frame of a lesson or a class, which then speaks for it.

/** @typedef {HTMLIFrameElement & {connection?: import("../sources/requests.js").Connection}} Frame */

/** The frame that this page stands in, if it is such a one. @type {Frame | undefined} */
export const hostFrame =
  frameElement?.id === "activity" ? /** @type {Frame} */ (frameElement) : undefined;

/** @param {"addressed" | "steered" | "solved"} what */
export function tellHost(what) {
  hostFrame?.dispatchEvent(new Event(what));
}
