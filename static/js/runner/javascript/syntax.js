// Reads a program, and answers small questions about its syntax tree.

/**
 * @typedef {typeof import("../../../../libraries/parser.js")} Parser
 * @typedef {{type: string, start: number, end: number} & Record<string, any>} Node  of ESTree
 * @typedef {[cause: string, line: number, detail: string, origin?: number, depth?: number]} Ending  as in solver/tracing/records.py
 */

/** Parses text as a sloppy script, as a browser would, or failing that as a module. @param {Parser} parser @param {string} text @returns {Node} */
export function parse(parser, text) {
  /** @param {"script" | "module"} sourceType */
  const as = (sourceType) =>
    parser.parse(text, {
      ecmaVersion: "latest",
      sourceType,
      locations: true,
      preserveParens: true,
    });
  try {
    return as("script");
  } catch (error) {
    if (!/sourceType/.test(`${error}`)) throw error;
    return as("module");
  }
}

/** Returns JSON for Python: the `tree` if the text parses, and the `problem` if it cannot run. @param {Parser} parser @param {string} text */
export function syntaxAsJson(parser, text) {
  try {
    const tree = parse(parser, text);
    const problem = descendants(tree).map(unsupported).find(Boolean);
    return JSON.stringify({ tree, problem }, (key, value) =>
      key === "loc" || typeof value === "bigint" ? undefined : value,
    );
  } catch (error) {
    const { message, loc } = /** @type {Error & {loc?: {line: number}}} */ (error);
    return JSON.stringify({
      problem: ["syntax", loc?.line ?? 1, message.replace(/ \(\d+:\d+\)$/, "")],
    });
  }
}

/** Returns the ending for an import or for asynchronous code, which cannot be traced. @param {Node} node @returns {Ending | undefined} */
function unsupported(node) {
  const { type, source } = node;
  if (source) return ["require", lineOf(node), `${source.value ?? "import"}`];
  const waits = node.async || type === "AwaitExpression" || node.name === "Promise";
  return waits ? ["async", lineOf(node), ""] : undefined;
}

/** @param {Node} node @returns {number} */
export function lineOf(node) {
  return node.loc.start.line;
}

/** @param {Node} node @returns {Node[]} */
export function children(node) {
  return Object.values(node)
    .flat()
    .filter((part) => typeof part?.type === "string");
}

/** Returns a node and all the nodes below it. @param {Node} root @param {(node: Node) => boolean} [enters] */
export function descendants(root, enters = () => true) {
  const found = [root];
  for (const node of found) {
    if (node === root || enters(node)) for (const child of children(node)) found.push(child);
  }
  return found;
}

/** @param {Node} node */
export function isFunction({ type }) {
  return /Function(Declaration|Expression)$/.test(type);
}

/** Returns what a parameter, a declaration or an assignment writes to. @param {Node | null} pattern @returns {Node[]} */
export function targetsOf(pattern) {
  if (!pattern) return [];
  const inner = {
    ArrayPattern: pattern.elements,
    ObjectPattern: pattern.properties,
    Property: [pattern.value],
    AssignmentPattern: [pattern.left],
    RestElement: [pattern.argument],
    ParenthesizedExpression: [pattern.expression],
    VariableDeclaration: pattern.declarations,
    VariableDeclarator: [pattern.id],
    FunctionDeclaration: [pattern.id],
    ClassDeclaration: [pattern.id],
  }[pattern.type];
  return inner ? inner.flatMap(targetsOf) : [pattern];
}

/** @param {(Node | null)[]} patterns @returns {string[]} */
export function namesOf(patterns) {
  return patterns.flatMap(targetsOf).flatMap(({ name }) => name ?? []);
}

/** Returns `x` for `x` and for `a.x`. @param {Node | null | undefined} node @returns {string} */
export function lastName(node) {
  if (node?.type === "MemberExpression") return node.computed ? "" : node.property.name;
  return node?.name ?? "";
}
