// A websocket for requests and replies. It reconnects by itself, and asks again what is unanswered.

import { siteUrl } from "../shell/address.js";
import { teacherSecret } from "../shell/identity.js";
import { dismiss, notify } from "../shell/notices.js";
import { askWithFallback } from "./fallback.js";
import { Requests } from "./requests.js";

/**
 * @import { RequestOptions } from "../player/types.js"
 * @import { Message } from "./requests.js"
 */

const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 2000;
const FULL_RETRY_MS = 5000;
const HEARTBEAT_MS = 4000;
const MISSED_BEATS = 3;
const FULL = 1013;
const OF_A_CLASS = ["drive", "ask"]; // the ops that name a problem, and that only the server knows

export class Socket {
  /** Runs on each connection, before what is unanswered is sent. */
  onOpen = () => {};
  /** Takes the messages that answer no request. @type {(message: Message) => void} */
  onPush = () => {};

  #requests = new Requests((text) => this.#send(text));
  /** @type {WebSocket | undefined} */
  #ws;
  #retry = FIRST_RETRY_MS;
  #silentBeats = 0;

  #token;

  /** @param {string} [token]  by which a class knows this browser before it has joined */
  constructor(token = teacherSecret()) {
    this.#token = token;
    this.#connect();
    // A laptop that slept holds a socket that looks open and never answers.
    setInterval(() => {
      this.#silentBeats += 1;
      if (this.#silentBeats > MISSED_BEATS) this.#lost(0);
      else if (this.#silentBeats > 1) this.tell({ op: "ping", id: 0 });
    }, HEARTBEAT_MS);
  }

  /** @param {Message} message @param {RequestOptions} [options] */
  ask(message, options) {
    const isOfProblem = message.problem && !OF_A_CLASS.includes(message.op);
    return isOfProblem
      ? askWithFallback(this.#requests, message, options)
      : this.#requests.ask(message, options);
  }

  /** Sends if connected, and expects nothing back. @param {Message} message */
  tell(message) {
    this.#send(JSON.stringify(message));
  }

  /** @param {string} text */
  #send(text) {
    if (this.#ws?.readyState === WebSocket.OPEN) this.#ws.send(text);
  }

  #connect() {
    const ws = new WebSocket(
      siteUrl("/ws").href.replace(/^http/, "ws"),
      this.#token ? ["queenstep", this.#token] : [],
    );
    this.#ws = ws;
    this.#silentBeats = 0;
    ws.onopen = () => {
      this.onOpen();
      this.#requests.repeat();
      if (this.#retry > FIRST_RETRY_MS) this.tell({ op: "ping", id: 0 });
    };
    ws.onmessage = (event) => this.#receive(JSON.parse(event.data));
    ws.onclose = (event) => this.#lost(event.code);
  }

  /** @param {number} code */
  #lost(code) {
    if (!this.#ws) return;
    this.#ws.onopen = this.#ws.onmessage = this.#ws.onclose = null;
    this.#ws.close();
    this.#ws = undefined;
    notify("connection", [code === FULL ? "notice.full" : "notice.offline"]);
    // Spread out, so that a whole class does not come back in the same instant.
    const wait = (code === FULL ? FULL_RETRY_MS : this.#retry) * (0.75 + Math.random() / 2);
    setTimeout(() => this.#connect(), wait);
    this.#retry = Math.min(LAST_RETRY_MS, this.#retry * 2);
  }

  /** @param {Message} message */
  #receive(message) {
    this.#silentBeats = 0;
    this.#retry = FIRST_RETRY_MS;
    dismiss("connection");
    if ("id" in message) this.#requests.settle(message);
    else this.onPush(message);
  }
}
