// The picture of a problem: on the page, where its pieces move, and still, for a slide or a file.

import { changes, fill, svg } from "../shell/dom.js";
import { language, plain } from "../shell/i18n.js";
import { itemsScene } from "./items.js";
import { mazeScene } from "./maze.js";
import { pegsScene } from "./pegs.js";
import { sudokuScene } from "./sudoku.js";

/**
 * @import { About, State } from "../player/types.js"
 * @import { Phrase } from "../shell/i18n.js"
 *
 * What a scene's file makes of `about.scene` and one picture. An element with `data-piece` glides
 * to its next `transform`, by way of the height `lift` if there is one.
 * @typedef {object} Drawn
 * @property {number} width
 * @property {number} height
 * @property {SVGElement[]} parts
 * @property {Phrase} said  in place of the picture
 * @property {(spot: any) => SVGElement[]} [spot]  marks what one step points at
 * @property {number} [lift]
 */

/** @type {Record<string, (about: any, picture: any) => Drawn>} */
const SCENES = { items: itemsScene, pegs: pegsScene, maze: mazeScene, sudoku: sudokuScene };
const GLIDE_MS = 420;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {State} state @param {About} about */
function draw(state, { scene }) {
  return scene && state.scene && SCENES[scene.kind]?.(scene, state.scene);
}

/** @param {Drawn} drawn @param {SVGElement} marks */
function framed({ width, height, parts, said }, marks) {
  const attributes = {
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": plain([said]),
  };
  return svg("svg", { class: "scene", ...attributes }, ...parts, marks);
}

/** @param {Drawn} drawn @param {State} state */
function marksOf(drawn, { event }) {
  return (event.spot && drawn.spot?.(event.spot)) || [];
}

/** @param {State} state @param {About} about */
export function sceneImage(state, about) {
  const drawn = draw(state, about);
  const image = drawn && framed(drawn, svg("g", {}, ...marksOf(drawn, state)));
  image?.classList.toggle("wide", Boolean(about.scene?.wide));
  return image;
}

/** @param {HTMLElement} root */
export function sceneView(root) {
  const [newPicture, newSpot] = [changes(), changes()];
  const marks = svg("g");
  /** @type {Drawn | undefined} */
  let drawn;
  return (/** @type {State} */ state, /** @type {About} */ about, /** @type {boolean} */ moves) => {
    if (newPicture(about, JSON.stringify(state.scene), language())) {
      const before = placesIn(root);
      drawn = draw(state, about);
      fill(root, drawn && framed(drawn, marks));
      if (moves && !STILL.matches) glide(root, before, drawn?.lift);
    }
    if (drawn && newSpot(drawn, state.event.spot)) fill(marks, ...marksOf(drawn, state));
  };
}

/** @param {HTMLElement} root */
function placesIn(root) {
  const pieces = [...root.querySelectorAll("[data-piece]")].map((node) => {
    const [x = 0, y = 0] = node.getAttribute("transform")?.match(/[-\d.]+/g) ?? [];
    return /** @type {const} */ ([node.getAttribute("data-piece"), { node, x, y }]);
  });
  return new Map(pieces);
}

/** @param {HTMLElement} root @param {ReturnType<typeof placesIn>} before @param {number} [lift] */
function glide(root, before, lift) {
  for (const [piece, to] of placesIn(root)) {
    const from = before.get(piece);
    if (!from || (from.x === to.x && from.y === to.y)) continue;
    const over = lift === undefined ? [] : [from, to].map(({ x }) => ({ x, y: lift }));
    const way = [from, ...over, to].map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` }));
    to.node.animate(way, { duration: GLIDE_MS, easing: "ease-in-out" });
  }
}
