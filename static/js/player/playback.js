// The clock. In each frame it passes as many steps as are due, and the last of them is drawn.

import { changesBoard, isSolution } from "./state.js";

/**
 * @import { Phrase } from "../shell/i18n.js"
 * @import { Player, Shown } from "./player.js"
 * @import { Step } from "./types.js"
 */

const REJECTED_TRY = 0.35; // of a beat
const FASTEST_ANIMATED = 8; // steps a second
const MOST_PER_FRAME = 2000;
const LONGEST_FRAME_MS = 100; // time spent in a hidden tab is not caught up

export class Playback {
  playing = false;
  direction = 1;
  /** Steps a second. Infinity is as fast as it goes. */
  speed = 4;
  /** Whether Step and Play pass over the steps that leave the board as it is. */
  changesOnly = false;
  pausesAtSolutions = false;

  #player;
  #frame = 0;
  #ticked = 0;
  #beats = 0;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** At the end, Play starts again from the beginning. @param {number} [direction] */
  play(direction = 1) {
    const player = this.#player;
    if (!player.steer()) return;
    const { shown } = player;
    if (shown && !player.busy && direction > 0 && shown.state.step === shown.reel.last)
      player.show(0);
    this.playing = true;
    this.direction = direction;
    this.#beats = 1;
    this.#ticked = performance.now();
    this.#frame = requestAnimationFrame(this.#tick);
    player.redraw();
  }

  pause() {
    if (!this.playing) return;
    this.playing = false;
    cancelAnimationFrame(this.#frame);
    this.#player.redraw();
  }

  /** @param {number} [direction] */
  toggle(direction = 1) {
    if (this.playing) this.pause();
    else this.play(direction);
  }

  /** @param {number} now */
  #tick = (now) => {
    this.#frame = requestAnimationFrame(this.#tick);
    const elapsed = Math.max(0, Math.min(LONGEST_FRAME_MS, now - this.#ticked));
    this.#ticked = now;
    const { shown, busy } = this.#player;
    if (!shown || busy) return;
    this.#beats += Math.min(MOST_PER_FRAME, (Math.max(elapsed, 1) / 1000) * this.speed);
    this.#advance(shown);
  };

  /** @param {Shown} shown */
  #advance(shown) {
    const { reel, state } = shown;
    const player = this.#player;
    const end = this.direction > 0 ? Math.min(reel.last, player.limit) : reel.source.first;
    let { step } = state;
    /** @type {Phrase | undefined} */
    let stop;
    while (!stop && (end - step) * this.direction > 0 && reel.has(step + this.direction)) {
      const beats = this.#beatsOf(reel.event(step));
      if (this.#beats < beats) break;
      this.#beats -= beats;
      step += this.direction;
      stop = this.#reasonToStop(reel.event(step), shown);
    }
    this.#beats = Math.min(this.#beats, 1); // time spent waiting for steps is not caught up
    const slow = this.direction > 0 && this.speed <= FASTEST_ANIMATED;
    if (step !== state.step) player.land(reel, step, slow);
    if (stop) player.remark(stop);
    if (stop || (end - step) * this.direction <= 0) this.pause();
    else player.lookAhead(this.direction, this.speed > 200);
  }

  /** How long a step stays on the screen. @param {Step | undefined} event */
  #beatsOf(event) {
    if (!event) return 1;
    if (this.changesOnly) return Number(changesBoard(event));
    return event.safe === false ? REJECTED_TRY : 1;
  }

  /** @param {Step | undefined} event @param {Shown} shown @returns {Phrase | undefined} */
  #reasonToStop(event, { about }) {
    if (!event) return undefined;
    if (this.#player.breakpoints.hit(event, about)) return ["note.breakpoint"];
    return this.pausesAtSolutions && isSolution(event) ? ["note.solution"] : undefined;
  }
}
