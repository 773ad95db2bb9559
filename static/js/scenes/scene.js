// The picture of a problem or of a program's data: on the page, where its pieces move, and still, for a slide or a file.

import { changes, fill, find, svg } from "../shell/dom.js";
import { language, plain, prose } from "../shell/i18n.js";
import { itemsScene } from "./items.js";
import { mazeScene } from "./maze.js";
import { memoScene } from "./memo.js";
import { pegsScene } from "./pegs.js";
import { sequenceScene } from "./sequence.js";
import { structureScene } from "./structure.js";
import { sudokuScene } from "./sudoku.js";
import { turtleScene } from "./turtle.js";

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
 * @property {boolean} [isComing]  the program has not made its data yet, so they are drawn faintly
 * @property {{x: number}} [focus]  what is kept in view, where the picture is too wide
 * @property {Phrase} [note]  says what is left out
 */

/** @type {Record<string, (about: any, picture: any, step: number, isStill: boolean) => Drawn>} */
const SCENES = {
  items: itemsScene,
  pegs: pegsScene,
  maze: mazeScene,
  sudoku: sudokuScene,
  structure: structureScene,
  sequence: sequenceScene,
  memo: memoScene,
  turtle: turtleScene,
};
const GLIDE_MS = 420;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {State} state @param {About} about */
function draw(state, { scene }, isStill = false) {
  if (!scene || !state.scene) return undefined;
  return SCENES[scene.kind]?.(scene, state.scene, state.step, isStill);
}

/** @param {Drawn} drawn @param {SVGElement} marks */
function framed({ width, height, parts, said, isComing }, marks) {
  const attributes = {
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": plain([said]),
  };
  return svg("svg", { class: isComing ? "scene coming" : "scene", ...attributes }, ...parts, marks);
}

/** @param {Drawn} drawn @param {State} state */
function spotMarks(drawn, { event }) {
  return (event.spot && drawn.spot?.(event.spot)) || [];
}

/** @param {State} state @param {About} about */
export function sceneImage(state, about) {
  const drawn = draw(state, about, true);
  const image = drawn && framed(drawn, svg("g", {}, ...spotMarks(drawn, state)));
  image?.classList.toggle("wide", Boolean(about.scene?.wide));
  if (image && drawn?.note) {
    const place = { class: "index", x: drawn.width / 2, y: drawn.height + 8 };
    image.append(svg("text", place, plain([drawn.note])));
  }
  return image;
}

/** @param {HTMLElement} root */
export function sceneView(root) {
  const [newPicture, newSpot] = [changes(), changes()];
  const marks = svg("g");
  const [frame, note] = [find(".viewport", root), find(".hint", root)];
  /** @type {Drawn | undefined} */
  let drawn;
  return (/** @type {State} */ state, /** @type {About} */ about, /** @type {boolean} */ moves) => {
    // The turtle's marks are not in its picture: each has its step.
    const step = about.scene?.kind === "turtle" && state.step;
    if (newPicture(about, JSON.stringify(state.scene), step, language())) {
      const before = placesIn(root);
      drawn = draw(state, about);
      fill(frame, drawn && framed(drawn, marks));
      fill(note, drawn?.note && prose([drawn.note]));
      root.style.setProperty("--width", `${drawn?.width}`);
      root.style.setProperty("--height", `${drawn?.height}`);
      if (drawn?.focus) follow(frame, drawn.focus.x / drawn.width);
      if (moves && !STILL.matches) glide(root, before, drawn?.lift);
    }
    if (drawn && newSpot(drawn, state.event.spot)) fill(marks, ...spotMarks(drawn, state));
  };
}

/** Scrolls a wide picture only when its focus nears the edge. @param {HTMLElement} frame @param {number} share  of the width */
function follow(frame, share) {
  requestAnimationFrame(() => {
    const { scrollWidth, scrollLeft, clientWidth } = frame;
    const place = (share * scrollWidth - scrollLeft) / clientWidth;
    if (place < 0.15 || place > 0.85) frame.scrollLeft = share * scrollWidth - clientWidth / 2;
  });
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
