import assert from "node:assert/strict";
import { test } from "node:test";
import { Breakpoints } from "../../static/js/player/breakpoints.js";
import { translateAbout } from "../../static/js/player/translation.js";
import { runs } from "./runs.js";

const { about, events } = runs.marking;

test("a square's breakpoint stops where a queen lands on it, until it is toggled again", () => {
  const breakpoints = new Breakpoints();
  const hits = () => events.filter((event) => breakpoints.hit(event, about));
  breakpoints.toggleSquare([0, 1]);
  assert.deepEqual(
    hits().map(({ type, row, col }) => [type, row, col]),
    [["place", 0, 1]],
  );
  breakpoints.toggleSquare([0, 1]);
  assert.deepEqual(hits(), []);
});

test("a line's breakpoint keeps its job in another algorithm and another language", () => {
  const breakpoints = new Breakpoints();
  breakpoints.toggleLine(about.lines.backtrack, about);
  for (const other of [runs.array.about, translateAbout(about, "java")]) {
    assert.deepEqual(breakpoints.lines(other), [other.lines.backtrack]);
  }
});

test("what was saved comes back, and damaged text changes nothing", () => {
  const [saved, restored] = [new Breakpoints(), new Breakpoints()];
  saved.toggleSquare([2, 3]);
  for (const text of [saved.save(), null, "{", '{"lines": [{"line": "x"}], "squares": []}']) {
    restored.restore(text);
    assert.deepEqual(restored.squares(about), [[2, 3]]);
  }
  assert.deepEqual(restored.squares({ n: 3 }), []);
});
