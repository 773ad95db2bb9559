import assert from "node:assert/strict";
import { test } from "node:test";
import {
  pythonLine,
  shownLine,
  spell,
  translateAbout,
  translateText,
} from "../../static/js/player/translation.js";
import { runs } from "./runs.js";

const { about } = runs.marking;
const java = translateAbout(about, "java");

test("the line of each job goes to a translation and back", () => {
  for (const language of ["javascript", "java", "cpp"]) {
    const translated = translateAbout(about, language);
    for (const line of Object.values(about.lines)) {
      assert.equal(pythonLine(translated, shownLine(translated, line)), line);
    }
  }
});

test("code is spelt as the listing has it", () => {
  assert.equal(spell(translateAbout(about, "javascript"), "row == n"), "row === n");
  assert.equal(spell(java, "True"), "true");
  assert.equal(spell(java, "constructor"), "constructor");
});

test("a lesson's line of code is renumbered, and a row of the board is not", () => {
  const line = about.lines.place;
  const shown = shownLine(java, line);
  assert.notEqual(shown, line);
  const text = { en: `See line ${line} and line 999.`, zh: `第 ${line} 行代码在第 ${line} 行` };
  assert.deepEqual(translateText(java, text), {
    en: `See line ${shown} and line 999 (Python).`,
    zh: `第 ${shown} 行代码在第 ${line} 行`,
  });
});
