// The sandbox's worker: it gives the page's messages to solver/service/worker.py, and is the host
// of solver/tracing/inline/. sources/worker.js is the other end.

import { alarm } from "./alarm.js";
import { joined } from "./bytes.js";
import { runJob } from "./javascript/run.js";
import { syntaxAsJson } from "./javascript/syntax.js";
import { importFile, startPython } from "./pyodide.js";

/**
 * @import { Ending } from "./javascript/syntax.js"
 * @typedef {{records: Uint8Array, ending: Ending}} Lost  a run that took its worker with it
 */

const MOST_BYTES = 1e9;

addEventListener(
  "message",
  ({ data, ports: [port] }) => {
    // Pyodide avoids wasm-GC on an iPad, which it tells from a Mac by this. A worker lacks it.
    Object.defineProperty(navigator, "maxTouchPoints", { value: data.touchPoints });
    if (port) serve(data.files, port).catch((error) => port.postMessage({ failed: `${error}` }));
  },
  { once: true },
);

/** @param {import("./pyodide.js").Files} files @param {MessagePort} port */
async function serve(files, port) {
  const post = port.postMessage.bind(port);
  const parser = await importFile(files, "parser.js");
  /** @type {Record<string, Lost>} */
  let lost = {};
  /** @type {import("pyodide").PyodideAPI} */
  let python;
  const isFull = () => /** @type {any} */ (python)._module.HEAP8.length > MOST_BYTES;
  const host = {
    syntax: (/** @type {string} */ text) => syntaxAsJson(parser, text),
    lost: (/** @type {string} */ key) => lost[key],
    /** @param {string} key @param {number} seconds @param {boolean} brief */
    begin: (key, seconds, brief) => post({ began: key, seconds, brief }),
    record: (/** @type {any} */ bytes) => post({ record: bytes.toJs() }),
    cut: () => post({ cut: true }),
    // WebAssembly never gives its memory back.
    end: () => post(isFull() ? { broken: "memory" } : { ended: true }),
    ...alarm(() => python, isFull),
    /** @param {string} job */
    runJavaScript(job) {
      /** @type {Uint8Array[]} */
      const written = [];
      let sent = 0;
      runJob(parser, JSON.parse(job), (record, tag) => {
        written.push(record);
        if (tag === "cut") host.cut();
        if (tag === "output") return; // which can come in a flood, and goes with the next
        post({ record: joined(written.slice(sent)) });
        sent = written.length;
      });
      return joined(written);
    },
  };
  python = await startPython(files, host);
  const problems = new TextDecoder().decode(files["problems.json"]);
  const worker = python
    .pyimport("solver.service.worker")
    .Worker((/** @type {string} */ reply) => post({ reply }), problems);
  const { receive } = worker;
  port.onmessage = ({ data }) => {
    lost = data.lost ?? lost;
    try {
      if (data.text) receive(data.text);
    } catch (error) {
      post({ broken: /call stack|recursion/i.test(`${error}`) ? "recursion" : "killed" });
    }
  };
  post({ ready: true });
}
