// A text file that is open in the page. Each change is saved at once, so the file is the only truth.

import { Refusal, coalesced, get, post } from "./api.js";
import { onChange } from "./project.js";

/** @typedef {{ text: string, version: string }} Opened */

/** Typing that pauses for this long starts a new step of undo. */
const PAUSE_MS = 1000;
const GONE = "It may have been renamed or deleted, so nothing typed here is saved.";

/** @type {Set<Source>} */
const unsaved = new Set();
addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

/** Edits that share one are undone together. */
export function newGesture() {
  return crypto.randomUUID();
}

/**
 * It raises `text` when its text changes other than by typing, `state` for its findings, failure and conflict,
 * and `saved` as soon as an edit made here is in the project.
 */
export class Source extends EventTarget {
  text = "";
  /** @type {import("./api.js").Finding[]} */
  findings = [];
  /** Whether the file changed elsewhere while the text here was not yet saved. */
  isInConflict = false;
  /** @type {string | null} Why it cannot be read or saved. */
  failure = null;
  /** @type {Opened} */
  #saved = { text: "", version: "" };
  /** @type {Promise<unknown>} Requests go one at a time, each with the version that the last one gave. */
  #queue = Promise.resolve();
  #typing = { gesture: "", at: -Infinity };

  /**
   * Opens a file, and follows it until `signal` is aborted. Text that could not be saved is kept for the next opening.
   * @param {string} path
   * @param {AbortSignal} signal
   */
  static async open(path, signal) {
    const source = [...unsaved].find((other) => other.path === path) ?? new Source(path);
    onChange(source.#reload, signal);
    await source.#reload();
    return source;
  }

  /** @param {string} path */
  constructor(path) {
    super();
    this.path = path;
  }

  /** @param {string} text */
  type(text) {
    const at = performance.now();
    this.#typing = { gesture: at - this.#typing.at < PAUSE_MS ? this.#typing.gesture : newGesture(), at };
    this.text = text;
    unsaved.add(this);
    return this.#save();
  }

  /**
   * Has the server rewrite part of the file.
   * @param {string} route
   * @param {{ gesture?: string } & Record<string, unknown>} change
   */
  rewrite(route, change) {
    return this.#inTurn(async () => {
      /** @type {Opened} */
      const opened = await post(route, { path: this.path, version: this.#saved.version, ...change });
      this.dispatchEvent(new Event("saved"));
      if (!unsaved.has(this)) this.#take(opened);
    });
  }

  /** @param {"mine" | "theirs"} winner */
  async settle(winner) {
    await this.#inTurn(async () => {
      this.#saved = await get("file", { path: this.path });
      if (winner === "theirs") this.#take(this.#saved);
      this.isInConflict = false;
    });
    await this.#save();
  }

  #save = coalesced(() => this.#attempt(async () => {
    if (this.isInConflict) return;
    const { text, path } = this;
    this.#saved = await post("file", { path, text, version: this.#saved.version, gesture: this.#typing.gesture });
    this.dispatchEvent(new Event("saved"));
    if (this.text === text) unsaved.delete(this);
  }));

  #reload = coalesced(async () => {
    await this.#attempt(async () => {
      /** @type {Opened} */
      const opened = await get("file", { path: this.path });
      if (!unsaved.has(this)) this.#take(opened);
      else this.isInConflict ||= opened.version !== this.#saved.version;
    });
    // What could not be saved may be by now, as when its file has come back.
    if (this.failure && unsaved.has(this)) await this.#save();
    this.#check();
  });

  #check = coalesced(async () => {
    this.findings = await get("file/findings", { path: this.path });
    this.dispatchEvent(new Event("state"));
  });

  /** @param {Opened} opened */
  #take(opened) {
    const isNew = opened.text !== this.text;
    [this.#saved, this.text] = [opened, opened.text];
    unsaved.delete(this);
    if (isNew) this.dispatchEvent(new Event("text"));
  }

  /** @param {() => Promise<void>} job */
  #inTurn(job) {
    const turn = this.#queue.then(job);
    this.#queue = turn.catch(() => {});
    return turn;
  }

  /** @param {() => Promise<void>} job */
  async #attempt(job) {
    try {
      await this.#inTurn(job);
      if (!unsaved.has(this)) this.failure = null;
    } catch (error) {
      if (error instanceof Refusal && error.isConflict) this.isInConflict = true;
      else if (error instanceof Refusal && error.isMissing) this.failure = `There is no ${this.path}. ${GONE}`;
      else this.failure = error instanceof Error ? error.message : String(error);
    }
    this.dispatchEvent(new Event("state"));
  }
}
