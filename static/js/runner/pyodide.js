// Starts Python from bytes that the page has fetched. The sandbox itself can fetch nothing.

/**
 * @import { PyodideAPI } from "pyodide"
 * @typedef {Record<string, ArrayBuffer>} Files  by their names in libraries/built/
 */

const NOWHERE = "https://runtime.invalid/";

/** @param {Files} files @param {string} name */
export function importFile(files, name) {
  // The name keeps a megabyte of address out of each line of an error's stack.
  const text = `${new TextDecoder().decode(files[name])}\n//# sourceURL=${name}`;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}

/** Rejects if the browser refuses the WebAssembly. Pyodide only logs that, and waits for ever. @returns {Promise<never>} */
function compilingFails() {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const compiling = instantiateStreaming(...given);
      compiling.catch(reject);
      return compiling;
    };
  });
}

/** @param {Files} files @param {object} host  the module `queenstep_host` @returns {Promise<PyodideAPI>} */
export async function startPython(files, host) {
  const { fetch } = globalThis;
  globalThis.fetch = async (address) =>
    new Response(files[`${address}`.slice(NOWHERE.length)], {
      headers: { "Content-Type": "application/wasm" },
    });
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => importFile(files, name)),
  );
  /** @type {PyodideAPI} */
  const python = await Promise.race([
    compilingFails(),
    loadPyodide({
      indexURL: NOWHERE,
      createPyodideModule,
      env: { PYTHONHASHSEED: "0" }, // equal hashes give equal steps on each run
      stdout: () => {},
      stderr: (/** @type {string} */ line) => console.warn(line),
    }),
  ]);
  globalThis.fetch = fetch;
  python.registerJsModule("queenstep_host", host);
  for (const name of ["packages.zip", "solver.zip"])
    python.unpackArchive(files[name] ?? new ArrayBuffer(0), "zip", { extractDir: "/queenstep" });
  python.runPython("import sys; sys.path.insert(0, '/queenstep')");
  return python;
}
