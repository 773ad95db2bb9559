// A frame with no origin, no network and no storage, and the worker inside it.

import { siteUrl } from "../shell/address.js";
import { el } from "../shell/dom.js";
import { download, runtime } from "./download.js";

export class Sandbox {
  /** @type {(message: string) => void} */
  onFailure = () => {};
  #frame = el("iframe", {
    sandbox: "allow-scripts",
    src: siteUrl(runtime().sandbox).href,
    hidden: true,
  });
  #loaded = new Promise((resolve) => this.#frame.addEventListener("load", resolve));
  /** They are kept, so that a new worker needs no server. @type {ReturnType<typeof download> | undefined} */
  #files;
  #onProgress;

  /** @param {(done: number) => void} onProgress  of the download */
  constructor(onProgress) {
    this.#onProgress = onProgress;
    addEventListener("message", ({ source, data }) => {
      if (source === this.#frame.contentWindow) this.onFailure(`${data?.failed}`);
    });
    document.body.append(this.#frame);
  }

  /** Ends the worker, if there is one, and starts another on this port. @param {MessagePort} port */
  async start(port) {
    this.#files ??= download(this.#onProgress);
    try {
      const { "worker.js": script, ...files } = await this.#files;
      await this.#loaded;
      const message = {
        script: `${new TextDecoder().decode(script)}//# sourceURL=worker.js`,
        files,
      };
      this.#frame.contentWindow?.postMessage(message, "*", [port]);
    } catch (error) {
      this.#files = undefined;
      this.onFailure(error instanceof Error ? error.message : `${error}`);
    }
  }
}
