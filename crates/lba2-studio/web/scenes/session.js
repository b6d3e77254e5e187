// A play under way: which tick of its tape shows, and what the server says of that tick.

import { coalesced, picture, send } from "../core/api.js";

/** @typedef {["actor" | "point" | "zone", number]} Id */
/** @typedef {{ path: string, line: number }} Line */
/** @typedef {{ tick: number, message: string, source: Line | null }} Entry */
/** @typedef {{ speaker: string, words: string }} Speech */
/** @typedef {"top" | { corner: boolean[] }} Grip */
/** @typedef {{ from: number[], to: number[], grip: Grip | null, lifts: boolean, snaps: boolean }} Drag */
/** @typedef {{ id: Id, look: string, name: string, lines: number[][] }} Shape */
/** @typedef {{ id: Id, name: string, line: number | null, corners: number[][], grips: [Grip, number[]][] }} Picked */
/**
 * @typedef {object} About
 * @property {number} tick
 * @property {number} scene
 * @property {string | null} path
 * @property {string} mode
 * @property {number[]} hero
 * @property {string | null} ending
 * @property {Entry[]} log
 * @property {Speech[]} speeches
 * @property {number} answered
 * @property {(Speech & { choices: [number, string][] }) | null} question
 * @property {Entry | null} failure
 * @property {string | null} undrawn Why the picture is not whole.
 * @property {Line | null} stop
 * @property {number[]} sounds
 * @property {[Id, string][]} things
 * @property {Record<"scene" | "game", [string, number][]>} variables
 * @property {Picked | null} picked
 * @property {{ facts: [string, string][], life: number[], track: number[] } | null} state
 * @property {Shape[]} shapes
 * @property {{ holds: import("./tape.js").Hold[], until: number } | { failure: string } | null} walk
 */

/** The screen is black until then. */
export const FIRST_TICK = 2;
/** A frame that is later than this, as in a hidden tab, loses the rest. */
const LONGEST_LAG_MS = 1000;

/** These hold for every scene. */
export const options = { zones: true, points: true, boxes: false, tracks: true, snap: false, sound: true };
/** @type {Map<string, number[]>} By file. */
export const breakpoints = new Map();

/**
 * Breakpoints follow a file that is renamed, and go with one that is deleted.
 * @param {string} from
 * @param {string | null} to
 */
function moveBreakpoints(from, to) {
  const lines = breakpoints.get(from);
  breakpoints.delete(from);
  if (lines && to) breakpoints.set(to, lines);
}

export class Session extends EventTarget {
  /** @type {About | null} */
  about = null;
  /** @type {ImageData | null} */
  image = null;
  /** @type {string | null} Why the server cannot play it at all. */
  refusal = null;
  /** @type {number[]} The scenes whose text has errors. */
  failed = [];
  /** @type {Line | null} The breakpoint at which it stands. */
  stop = null;
  /** @type {Id} */
  picked = ["actor", 0];
  /** @type {Drag | null} */
  drag = null;
  /** The tick that is wanted. An edit may make play fail before it, until that is mended. */
  goal = FIRST_TICK;
  /** @type {() => string[]} Gives the keys for the next tick. */
  readKeys = () => [];
  /** @type {{ since: number, records: boolean } | null} The ticks that are being played, rather than wound through. */
  #run = null;
  /** @type {object | null} */
  #playing = null;

  /** @param {import("./tape.js").Tape} tape */
  constructor(tape) {
    super();
    this.tape = tape;
    tape.append([], FIRST_TICK);
  }

  get isPlaying() {
    return this.#playing !== null;
  }

  /** Whether what shows is not what the scene's text says. */
  get isStale() {
    return this.refusal !== null || this.failed.includes(this.about?.scene ?? -1);
  }

  get isHalted() {
    return Boolean(this.refusal || !this.about || this.about.failure || this.about.question || this.about.ending);
  }

  /**
   * Calls `listener` whenever there is something new to show, until `signal` is aborted.
   * @param {(about: About) => unknown} listener
   * @param {AbortSignal} signal
   */
  watch(listener, signal) {
    this.addEventListener("change", () => this.about && listener(this.about), { signal });
  }

  async play() {
    if (this.isPlaying || this.isHalted) return;
    const playing = (this.#playing = {});
    for (let clock = performance.now() - this.tape.tickMs; this.#playing === playing; ) {
      const { tickMs } = this.tape;
      clock = Math.max(clock, performance.now() - Math.max(LONGEST_LAG_MS, tickMs));
      const due = Math.floor((performance.now() - clock) / tickMs);
      clock += due * tickMs;
      if (due > 0) await this.#advance(due);
      else await new Promise((resolve) => setTimeout(resolve, Math.ceil(clock + tickMs - performance.now())));
    }
  }

  pause() {
    this.#playing = null;
    return this.refresh();
  }

  /** @param {number} tick */
  seek(tick) {
    [this.goal, this.stop, this.#run] = [Math.max(0, Math.min(tick, this.tape.length)), null, null];
    return this.pause();
  }

  /** @param {number} ticks Backwards if negative. */
  step(ticks) {
    this.#playing = null;
    if (ticks < 0) return this.seek((this.isHalted ? Math.min(this.goal, this.about?.tick ?? 0) : this.goal) + ticks);
    return this.isHalted ? this.refresh() : this.#advance(ticks);
  }

  /** Forgets the keys and the answers. */
  clear() {
    this.tape.cut(0, 0);
    this.tape.append([], FIRST_TICK);
    return this.seek(FIRST_TICK);
  }

  /** @param {number} choice */
  async answer(choice) {
    this.tape.answers = [...this.tape.answers.slice(0, this.about?.answered), choice];
    await this.refresh();
    this.play();
  }

  /**
   * Plays a route to the floor at a pixel, in place of any later keys. It fails if there is none.
   * @param {number[]} pixel
   */
  async walkTo(pixel) {
    await this.pause();
    if (this.isHalted) return;
    const tick = this.goal;
    const wish = { case: this.tape, tick, breakpoints: [], layers: options, click: pixel };
    /** @type {{ about: About }} */
    const { about: { walk, answered } } = await picture(await send("scenes/frame", wish));
    if (!walk || this.goal !== tick) return;
    if ("failure" in walk) throw new Error(walk.failure);
    this.tape.cut(tick, answered);
    this.tape.holds.push(...walk.holds);
    this.tape.length = walk.until;
    this.play();
  }

  /** @param {Id} id */
  async pick(id) {
    this.picked = id;
    await this.refresh();
    this.dispatchEvent(new Event("pick"));
  }

  /**
   * Recorded keys are played again, until a key of the player's takes their place.
   * @param {number} ticks
   */
  #advance(ticks) {
    const { tape, goal } = this;
    const keys = this.readKeys();
    if (keys.length > 0 && goal < tape.length) tape.cut(goal, this.about?.answered ?? 0);
    const fresh = goal + ticks - tape.length;
    if (fresh > 0) tape.append(keys, fresh);
    this.#run = { since: this.#run?.since ?? goal, records: fresh > 0 };
    [this.goal, this.stop] = [goal + ticks, null];
    return this.refresh();
  }

  refresh = coalesced(async () => {
    const [run, tick] = [this.#run, this.goal];
    this.#run = null;
    const lines = [...breakpoints].flatMap(([path, all]) => all.map((line) => ({ path, line })));
    const { tape, picked, drag } = this;
    const wish = { case: tape, tick, since: run?.since, breakpoints: lines, layers: options, picked, drag };
    try {
      /** @type {{ image: ImageData, about: About }} */
      const { image, about } = await picture(await send("scenes/frame", wish));
      if (this.about && about.scene !== this.about.scene) this.picked = ["actor", 0];
      else if (this.about?.path && this.about.path !== about.path) moveBreakpoints(this.about.path, about.path);
      [this.image, this.about, this.refusal] = [image, about, null];
      if (run && (about.stop || this.isHalted) && this.goal >= tick) this.#halt(about, run.records);
    } catch (error) {
      this.refusal = error instanceof Error ? error.message : String(error);
      if (this.about) this.about.sounds = [];
    }
    if (this.isHalted) this.#playing = null;
    this.dispatchEvent(new Event("change"));
  });

  /**
   * @param {About} about
   * @param {boolean} records Whether the tape was lengthened for ticks that then were not played.
   */
  #halt({ tick, stop, picked, answered }, records) {
    [this.goal, this.stop, this.#playing, this.#run] = [tick, stop, null, null];
    if (records) this.tape.cut(tick, answered);
    if (stop && picked) this.picked = picked.id;
  }
}

/**
 * Makes `show` run only for a value that differs from the last, because most of a frame's do not.
 * @template T
 * @param {(value: T) => unknown} show
 */
export function whenNew(show) {
  /** @type {string | undefined} */
  let last;
  return (/** @type {T} */ value) => {
    const now = JSON.stringify(value);
    if (now !== last) show(value);
    last = now;
  };
}
