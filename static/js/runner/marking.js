// For marking a class: Deno runs Python here. solver/tracing/sandbox.py is the other end.
// `image` writes the memory of a started Python, and `serve` starts from that and runs jobs.

import { alarm } from "./alarm.js";
import { Deno, readLine, write } from "./deno-streams.js";

const MOST_BYTES = 1.2e9; // of the whole process, since a program's files are in memory too
const WEIGH_MS = 20;
const [OUT_OF_MEMORY, OUT_OF_STACK, REFUSED] = [3, 4, 5];

// An image can hold nothing of JavaScript, so the host's module is filled in after each start.
const WARM_UP = `
import sys, types
sys.modules["queenstep_host"] = host = types.ModuleType("queenstep_host")
sys.path.insert(0, "/queenstep")
from solver.tracing.inline.marking import ask_for_job, run, warm_up
sys.path.remove("/queenstep")
warm_up()
`;

const [mode, built, pyodide, folder] = Deno.args;
/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pyodide);
const settings = {
  indexURL: built,
  jsglobals: Object.create(null),
  env: { PYTHONHASHSEED: "0" },
  stdin: () => null,
  stdout: () => {},
  stderr: () => {},
};

async function writeImage() {
  const python = await loadPyodide({ ...settings, _makeSnapshot: true });
  python.unpackArchive(Deno.readFileSync(`${folder}/solver.zip`), "zip", {
    extractDir: "/queenstep",
  });
  python.runPython(WARM_UP);
  write(python.makeMemorySnapshot());
}

async function serve() {
  const image = Deno.readFileSync(`${folder}/image`);
  const python = await loadPyodide({ ...settings, _loadSnapshot: image });
  Deno.permissions.revokeSync({ name: "read" });
  let [weighAt, wasFull] = [0, false];
  const isFull = () => {
    if (Date.now() < weighAt) return wasFull;
    [weighAt, wasFull] = [Date.now() + WEIGH_MS, Deno.memoryUsage().rss > MOST_BYTES];
    return wasFull;
  };
  Object.assign(python.globals.get("host"), {
    ...alarm(() => python, isFull),
    record: (/** @type {any} */ bytes) => write(bytes.toJs()),
    cut: () => {},
  });
  const [run, ask] = [python.globals.get("run"), python.globals.get("ask_for_job")];
  try {
    while (!isFull()) {
      ask();
      const line = readLine();
      if (!line) return 0;
      run(line);
    }
    return OUT_OF_MEMORY; // WebAssembly never gives its memory back
  } catch (error) {
    if (/call stack/i.test(`${error}`)) return OUT_OF_STACK;
    return /exit|abort/i.test(`${error}`) ? 1 : REFUSED;
  }
}

Deno.exit(mode === "image" ? await writeImage() : await serve());
