// A play as a case: how it starts, and the keys of each tick.

/** @typedef {{ from: number, to: number, keys: string[] }} Hold */

export class Tape {
  seed = 1000;
  tickMs = 20;
  /** @type {Record<string, number>} */
  gameVars = {};
  /** @type {number[]} */
  answers = [];
  /** @type {Hold[]} In order, and never overlapping. */
  holds = [];
  /** In ticks. */
  length = 0;

  /** @param {number} scene */
  constructor(scene) {
    this.scene = scene;
  }

  /**
   * Adds ticks to its end, with these keys held.
   * @param {string[]} keys
   * @param {number} ticks
   */
  append(keys, ticks) {
    const [last, to] = [this.holds.at(-1), this.length + ticks];
    if (last?.to === this.length && String(last.keys) === String(keys)) last.to = to;
    else if (keys.length > 0) this.holds.push({ from: this.length + 1, to, keys });
    this.length = to;
  }

  /**
   * Forgets what comes after `tick`, by which so many questions have been answered.
   * @param {number} tick
   * @param {number} answered
   */
  cut(tick, answered) {
    this.holds = this.holds.filter(({ from }) => from <= tick).map((hold) => ({ ...hold, to: Math.min(hold.to, tick) }));
    this.answers = this.answers.slice(0, answered);
    this.length = tick;
  }

  toJSON() {
    const { scene, seed, answers } = this;
    return { scene, seed, tick_ms: this.tickMs, ticks: this.length, game_vars: this.gameVars, inputs: this.holds, answers };
  }
}
