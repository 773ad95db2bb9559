// A frame with no origin, no network and no storage, and the worker inside it.

import { siteUrl } from "../shell/address.js";
import { el } from "../shell/dom.js";
import { pause, retrying } from "../shell/retry.js";
import { downloadRuntime, runtime } from "./download.js";

const GREETING_MS = 2000; // for a frame that has loaded to say that it is the sandbox

export class Sandbox {
  /** @type {(message: string) => void} */
  onFailure = () => {};

  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  /** @type {Promise<void> | undefined} */
  #opened;
  #onGreeting = () => {};
  /** They are kept, so that a new worker needs no server. @type {ReturnType<typeof downloadRuntime> | undefined} */
  #files;
  #onProgress;

  /** @param {(done: number) => void} onProgress  of the download */
  constructor(onProgress) {
    this.#onProgress = onProgress;
    addEventListener("message", ({ source, data }) => {
      if (source !== this.#frame?.contentWindow) return;
      if (data?.greeting) this.#onGreeting();
      else this.onFailure(`${data?.failed}`);
    });
  }

  /** Ends the worker, if there is one, and starts another on this port. @param {MessagePort} port */
  async start(port) {
    this.#files ??= downloadRuntime(this.#onProgress).catch((error) => {
      this.#files = undefined;
      throw error;
    });
    this.#opened ??= retrying(() => this.#open()).catch((error) => {
      this.#opened = undefined;
      throw error;
    });
    try {
      const [{ "worker.js": script, ...files }] = await Promise.all([this.#files, this.#opened]);
      const message = {
        script: `${new TextDecoder().decode(script)}//# sourceURL=worker.js`,
        files,
        touchPoints: navigator.maxTouchPoints,
      };
      this.#frame?.contentWindow?.postMessage(message, "*", [port]);
    } catch (error) {
      this.onFailure(error instanceof Error ? error.message : `${error}`);
    }
  }

  /** Opens the frame, and waits for its greeting: one that shows an error page has loaded too. @returns {Promise<void>} */
  #open() {
    this.#frame?.remove();
    const frame = el("iframe", {
      sandbox: "allow-scripts",
      src: siteUrl(runtime().sandbox).href,
      hidden: true,
    });
    this.#frame = frame;
    document.body.append(frame);
    return new Promise((resolve, reject) => {
      this.#onGreeting = resolve;
      frame.addEventListener("load", async () => {
        await pause(GREETING_MS);
        reject(new Error("its sandbox did not load"));
      });
    });
  }
}
