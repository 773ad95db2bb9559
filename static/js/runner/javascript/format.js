// What `console.log` writes: values as Node.js shows them, but whole, and on one line.

import { fieldsOf, isList, isPlain } from "./values.js";

const DEEPEST = 6;

/** @param {unknown[]} values */
export function format([first, ...rest]) {
  if (typeof first !== "string") return [first, ...rest].map(bare).join(" ");
  const filled = first.replace(/%[sdifoOc%]/g, (found) => {
    if (!rest.length) return found;
    if (found === "%%") return "%";
    const value = rest.shift();
    return found === "%c" ? "" : bare(found === "%i" ? Math.trunc(Number(value)) : value);
  });
  return [filled, ...rest.map(bare)].join(" ");
}

/** @param {unknown} value */
function bare(value) {
  return typeof value === "string" ? value : show(value, []);
}

/** @param {any} value @param {unknown[]} around @returns {string} */
function show(value, around) {
  if (typeof value === "string") return `'${value.replaceAll("\n", "\\n")}'`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return `[Function: ${value.name || "anonymous"}]`;
  if (typeof value !== "object" || !value) return String(value);
  if (around.includes(value)) return "[Circular]";
  if (around.length > DEEPEST) return "...";
  if (value instanceof Error || value instanceof RegExp || value instanceof Date) return `${value}`;
  const inner = (/** @type {unknown} */ entry) => show(entry, [...around, value]);
  const listed = (/** @type {string[]} */ texts) => (texts.length ? ` ${texts.join(", ")} ` : "");
  if (isList(value)) return `[${listed(Array.from(value, inner))}]`;
  if (value instanceof Set) return `Set(${value.size}) {${listed([...value].map(inner))}}`;
  if (value instanceof Map)
    return `Map(${value.size}) {${listed([...value].map((pair) => pair.map(inner).join(" => ")))}}`;
  const fields = fieldsOf(value).map(
    ([key, field]) => `${/^[\w$]+$/.test(key) ? key : inner(key)}: ${inner(field)}`,
  );
  return `${isPlain(value) ? "" : `${value.constructor?.name || "Object"} `}{${listed(fields)}}`;
}
