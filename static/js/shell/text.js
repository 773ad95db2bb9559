// Measures and shortens text without laying it out.

/** Counts a text's columns, of which a Chinese character takes two. @param {string} text */
export function textColumns(text) {
  return text.replace(/[\u2e80-\uffef]/g, "xx").length;
}

/** Cuts a text to at most `length` characters, the last of them "…". @param {string} text @param {number} [length] */
export function shorten(text, length = 40) {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}
