// The tree's pane: a drawing under a camera, with the buttons that zoom it and make it large.

import { find, keyed, set, svg } from "../../shell/dom.js";
import { language, t } from "../../shell/i18n.js";
import { onEscape } from "../../shell/keys.js";
import { onPicked } from "../../shell/picking.js";
import { walkable } from "../../shell/walkable.js";
import { Camera } from "./camera.js";

/**
 * An element of the drawing, with a key that says all that it shows, and attributes that do not show.
 * @typedef {[key: string, make: () => Element, unseen?: import("../../shell/dom.js").Attributes]} Part
 */

export class TreeCanvas {
  large = false;
  /** Takes a node that is clicked. @type {(node: HTMLElement | SVGElement) => void} */
  onPick = () => {};
  /** Runs when the user folds the tree again. */
  onReset = () => {};

  #frame;
  #walked;
  #fillEdges;
  #fillNodes;
  #redraw;

  /** @param {HTMLElement} root @param {() => void} redraw */
  constructor(root, redraw) {
    const frame = find(".canvas", root);
    const [edges, nodes] = [svg("g", { "aria-hidden": "true" }), svg("g", { role: "none" })];
    const drawing = svg("svg", { role: "none" }, edges, nodes);
    frame.append(drawing);
    this.drawing = drawing;
    this.#frame = frame;
    this.#redraw = redraw;
    this.#fillEdges = keyed(edges);
    this.#fillNodes = keyed(nodes);
    const camera = new Camera(frame, drawing, redraw);
    this.camera = camera;
    this.#walked = walkable(frame, (option) =>
      camera.centre(Number(option.getAttribute("data-x")), Number(option.getAttribute("data-y"))),
    );
    onPicked(frame, "[role=option]", (node) => this.onPick(node));
    find("#tree-full").addEventListener("click", () => this.enlarge(!this.large));
    find("#tree-in").addEventListener("click", () => camera.zoom(1.3));
    find("#tree-out").addEventListener("click", () => camera.zoom(1 / 1.3));
    find("#tree-fit").addEventListener("click", () => {
      camera.reset();
      this.onReset();
    });
    onEscape("tree", () => {
      const wasLarge = this.large;
      this.enlarge(false);
      return wasLarge;
    });
  }

  /** @param {boolean} large */
  enlarge(large) {
    if (large === this.large) return;
    this.large = large;
    set(document.body, { "data-tree-large": large });
    set(find("#tree-full"), { "aria-pressed": `${large}` });
    this.camera.reset();
    this.#redraw();
  }

  /** @param {{edges: Part[], nodes: Part[]}} parts @param {string} version  of the search that they belong to */
  draw({ edges, nodes }, version) {
    this.#fillEdges(edges.map(([key, make]) => [key, make]));
    const drawn = this.#fillNodes(
      nodes.map(([key, make]) => [`${key} ${version} ${language()}`, make]),
    );
    for (const [at, [, , unseen]] of nodes.entries())
      if (unseen) set(/** @type {SVGElement} */ (drawn[at]), unseen);
    set(this.#frame, { "aria-label": t("pane.tree"), role: nodes.length ? "listbox" : "img" });
    this.#walked();
  }
}
