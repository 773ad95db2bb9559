// What the tracer of JavaScript needs.

export { parse } from "acorn";
export { default as MagicString } from "magic-string";
