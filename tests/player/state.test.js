import assert from "node:assert/strict";
import { test } from "node:test";
import { apply, begin, isDeadEnd, samePlace } from "../../static/js/player/state.js";
import { runs } from "./runs.js";

function* played({ states, events }, from = 0) {
  const state = begin(states[from]);
  for (const event of structuredClone(events.slice(from))) {
    apply(state, event);
    yield state;
  }
}

function essence({ step, squares, owners, tables, calls, tries, solutions, stack, output }) {
  const frames = stack.map(({ title, vars }) => ({ title, vars }));
  return { step, squares, owners, tables, calls, tries, solutions, frames, output: output ?? "" };
}

for (const [name, run] of Object.entries(runs)) {
  test(`applying the steps of ${name} gives the server's states, from any start`, () => {
    for (const from of [0, 17]) {
      for (const state of played(run, from)) {
        assert.deepEqual(essence(state), essence(run.states[state.step]));
      }
    }
  });
}

test("playing leaves the chunk's own state as it was", () => {
  const before = structuredClone(runs.marking.states[0]);
  [...played(runs.marking)];
  assert.deepEqual(runs.marking.states[0], before);
});

test("four queens meet four dead ends", () => {
  let count = 0;
  for (const state of played(runs.marking)) if (isDeadEnd(state, runs.marking.about)) count += 1;
  assert.equal(count, 4);
});

test("the same place in another algorithm has the same queens", () => {
  for (const state of played(runs.marking)) {
    const other = runs.array.states[samePlace(state, true, false)];
    assert.deepEqual(other.squares, state.squares);
  }
});
