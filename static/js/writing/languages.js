// All that differs on the page between the languages that can be written.

/**
 * @typedef {"python" | "javascript"} CodeLanguage
 * @typedef {object} Traits
 * @property {string} title
 * @property {string[]} suffixes  the first is the usual one
 * @property {string} indent
 * @property {string} none  its word for no value
 * @property {"pythonLanguage" | "javascriptLanguage"} grammar  in the editor's library
 * @property {string} example  the starter of Any program
 */

/** @type {Record<CodeLanguage, Traits>} */
export const LANGUAGES = {
  python: {
    title: "Python",
    suffixes: ["py"],
    indent: "    ",
    none: "None",
    grammar: "pythonLanguage",
    example: `def total(items):
    if not items:
        return 0
    return items[0] + total(items[1:])


print(total([3, 1, 4]))
`,
  },
  javascript: {
    title: "JavaScript",
    suffixes: ["js", "mjs"],
    indent: "  ",
    none: "null",
    grammar: "javascriptLanguage",
    example: `function total(items) {
  if (items.length === 0) return 0;
  return items[0] + total(items.slice(1));
}

console.log(total([3, 1, 4]));
`,
  },
};

export const LANGUAGE_NAMES = /** @type {CodeLanguage[]} */ (Object.keys(LANGUAGES));

/** Returns the language that has this name, title or suffix. @param {string} word */
export function languageCalled(word) {
  const wanted = word.toLowerCase();
  return LANGUAGE_NAMES.find(
    (name) => name === wanted || LANGUAGES[name].suffixes.includes(wanted),
  );
}
