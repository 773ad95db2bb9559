// The ways that links take in a picture, straight or curved, and their arrowheads.

import { svg } from "../shell/dom.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{path: string, middle: Point, from: Point, end: Point}} Way  it reaches its `end` coming `from` there
 */

const text = (/** @type {Point} */ { x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** @param {Point} start @param {Point} end @returns {Way} */
export function line(start, end) {
  const middle = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
  return { path: `M${text(start)}L${text(end)}`, middle, from: start, end };
}

/** Returns a cubic curve. @param {Point} start @param {Point} first @param {Point} second @param {Point} end @returns {Way} */
export function curve(start, first, second, end) {
  const mix = (/** @type {"x" | "y"} */ axis) =>
    (start[axis] + 3 * first[axis] + 3 * second[axis] + end[axis]) / 8;
  const path = `M${text(start)}C${[first, second, end].map(text).join(" ")}`;
  return { path, middle: { x: mix("x"), y: mix("y") }, from: second, end };
}

/** @param {Way} way @param {number} length */
export function arrow({ from, end }, length) {
  const degrees = (Math.atan2(end.y - from.y, end.x - from.x) * 180) / Math.PI;
  const transform = `translate(${text(end)}) rotate(${degrees.toFixed(0)})`;
  return svg("path", {
    class: "head",
    transform,
    d: `M1 0l${-length} ${length * 0.45}v${-length * 0.9}z`,
  });
}
