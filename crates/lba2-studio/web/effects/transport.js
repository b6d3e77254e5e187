// The clock of a preview: play, loop, step and scrub.

import { icon, iconButton } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { withKey } from "./keys.js";
import { settings, switchButton, switches } from "./settings.js";

/** The pause between two rounds of a loop. */
const REST_MS = 350;

export class Transport {
  /** The tick that is wanted. */
  tick = 0;
  #ticks = 0;
  /** When tick 0 was, by `performance.now()`. */
  #origin = 0;
  #moved;
  #speaker;
  #play = withKey("Space", iconButton("play", "Play or pause", () => this.#toggle()));
  #scrubber = h("input", { type: "range", class: "grow", max: 0, value: 0, "aria-label": "Tick" });
  #time = h("span", { class: "time figure quiet" });

  /**
   * @param {() => unknown} moved
   * @param {import("./speaker.js").Speaker} speaker
   * @param {AbortSignal} signal
   */
  constructor(moved, speaker, signal) {
    this.#moved = moved;
    this.#speaker = speaker;
    this.#scrubber.addEventListener("input", () => this.#seek(this.#scrubber.valueAsNumber));
    this.element = h("div", { class: "bar" },
      withKey("0", iconButton("restart", "Go to the start", () => this.#jump(0))),
      withKey(",", iconButton("back", "Step back", () => this.#seek(this.tick - 1))),
      this.#play,
      withKey(".", iconButton("forward", "Step forward", () => this.#seek(this.tick + 1))),
      this.#scrubber, this.#time,
      switchButton("loop", "loop", "Loop", () => {}),
      switchButton("sound", "sound", "Sound", () => this.resume()));
    const follow = () => {
      if (signal.aborted) return speaker.stop();
      if (switches.play && this.#ticks > 0) this.#advance();
      requestAnimationFrame(follow);
    };
    requestAnimationFrame(follow);
    this.resume();
  }

  /** @param {number} ticks */
  setLength(ticks) {
    const isFirst = this.#ticks === 0;
    this.#ticks = ticks;
    this.#scrubber.max = String(ticks - 1);
    if (isFirst) this.resume();
    this.#showTime();
  }

  /** Goes on from the present tick, playing or not. */
  resume() {
    this.#origin = performance.now() - this.tick * settings.tickLength;
    fill(this.#play, icon(switches.play ? "pause" : "play")).ariaLabel = switches.play ? "Pause" : "Play";
    if (switches.play && switches.sound && this.#ticks > 0) this.#speaker.play(this.#origin);
    else this.#speaker.stop();
  }

  #toggle() {
    switches.play = !switches.play;
    this.#jump(switches.play && this.tick >= this.#ticks - 1 ? 0 : this.tick);
  }

  #advance() {
    const elapsed = performance.now() - this.#origin;
    if (elapsed < this.#ticks * settings.tickLength + REST_MS) this.#show(Math.floor(elapsed / settings.tickLength));
    else if (switches.loop) this.#jump(0);
    else this.#seek(this.#ticks);
  }

  /** @param {number} tick */
  #seek(tick) {
    switches.play = false;
    this.#jump(tick);
  }

  /** @param {number} tick */
  #jump(tick) {
    this.#show(tick);
    this.resume();
  }

  /** @param {number} wanted */
  #show(wanted) {
    const tick = Math.max(0, Math.min(wanted, this.#ticks - 1));
    if (tick === this.tick) return;
    this.tick = tick;
    this.#showTime();
    this.#moved();
  }

  #showTime() {
    const last = this.#ticks - 1;
    const seconds = (/** @type {number} */ tick) => ((Math.min(tick, last) * settings.tickLength) / 1000).toFixed(2);
    this.#scrubber.valueAsNumber = this.tick;
    this.#time.textContent = `${seconds(this.tick)} / ${seconds(last)} s`;
  }
}
