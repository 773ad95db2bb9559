// What a program finds around it: a console, `prompt`, timers, and a little of Node.js.

import { format } from "./format.js";

/**
 * @import { Job } from "./run.js"
 * @typedef {object} Terminal
 * @property {(text: string, isResult?: boolean) => void} print
 * @property {() => void} onInput
 * @property {(cause: string, detail?: string) => never} halt
 */

/** @param {Job} job @param {Terminal} terminal */
export function surroundings(job, { print, onInput, halt }) {
  const typed = (job.input ?? "").split("\n").slice(0, -1);
  /** @param {unknown[]} values */
  const log = (...values) => print(`${values.length ? format(values) : ""}\n`);
  /** @param {unknown[]} values */
  const warn = (...values) => print(`${format(values)}\n`, false);
  const write = (/** @type {unknown} */ text) => print(`${text}`);
  const table = (/** @type {unknown} */ rows) => {
    for (const row of Array.isArray(rows) ? rows : [rows]) log(row);
  };
  const idle = [
    "time",
    "timeEnd",
    "timeLog",
    "timeStamp",
    "groupEnd",
    "clear",
    "profile",
    "profileEnd",
  ];
  /** @type {Map<string, number>} */
  const counts = new Map();
  const count = (label = "default") => {
    counts.set(label, (counts.get(label) ?? 0) + 1);
    warn(`${label}: ${counts.get(label)}`);
  };
  /** @param {unknown[]} labels */
  const group = (...labels) => labels.length && log(...labels);
  const module = { exports: {} };
  /** @param {unknown} name */
  const require = (name) => halt("require", `${name}`);
  const { timers, runTimers } = virtualTimers();
  const names = {
    console: {
      log,
      info: log,
      debug: log,
      dir: log,
      table,
      warn,
      error: warn,
      dirxml: log,
      group,
      groupCollapsed: group,
      count,
      countReset: (label = "default") => void counts.delete(label),
      trace: (/** @type {unknown[]} */ ...values) =>
        warn(values.length ? "Trace:" : "Trace", ...values),
      assert: (/** @type {unknown} */ holds, /** @type {unknown[]} */ ...values) =>
        holds
          ? undefined
          : warn(values.length ? "Assertion failed:" : "Assertion failed", ...values),
      ...Object.fromEntries(idle.map((name) => [name, () => {}])),
    },
    alert: log,
    prompt(question = "") {
      const answer = typed.shift();
      // A file that `--call` calls into may ask its user too. A judge of cases must know.
      if (answer === undefined) return job.call ? null : halt("input");
      print(`${question} ${answer}\n`.trimStart(), false);
      onInput();
      return answer;
    },
    process: {
      argv: ["node", job.path, ...(job.arguments ?? [])],
      env: {},
      stdout: { write },
      stderr: { write: (/** @type {unknown} */ text) => print(`${text}`, false) },
      nextTick: (/** @type {Function} */ action, /** @type {unknown[]} */ ...values) =>
        timers.setTimeout(action, 0, ...values),
      exit: (code = 0) => halt(code ? "failure" : "exit", `${code}`),
    },
    module,
    exports: module.exports,
    require: Object.assign(require, { main: job.call || job.cases ? undefined : module }),
    ...timers,
  };
  return { names, runTimers };
}

/** Makes timers that run in their order once the program has ended, with no waiting. */
function virtualTimers() {
  /** @type {Map<number, {at: number, run: () => void, every?: number}>} */
  const waiting = new Map();
  let [now, ids] = [0, 0];
  /** @param {boolean} repeats */
  const setter =
    (repeats) =>
    (/** @type {Function} */ action, delay = 0, /** @type {unknown[]} */ ...values) => {
      waiting.set(++ids, {
        at: now + delay,
        run: () => action(...values),
        every: repeats ? delay + 1 : undefined,
      });
      return ids;
    };
  const clear = (/** @type {number} */ id) => void waiting.delete(id);
  return {
    timers: {
      setTimeout: setter(false),
      setInterval: setter(true),
      clearTimeout: clear,
      clearInterval: clear,
    },
    /** @param {(run: () => void) => void} call  runs one of the program's functions */
    runTimers(call) {
      while (waiting.size) {
        const [id, timer] = [...waiting].reduce((first, candidate) =>
          candidate[1].at < first[1].at ? candidate : first,
        );
        now = timer.at;
        if (timer.every) timer.at += timer.every;
        else waiting.delete(id);
        call(timer.run);
      }
    },
  };
}
