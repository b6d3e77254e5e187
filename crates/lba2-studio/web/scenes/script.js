// The text of the scene that is being played, with the lines that run and the breakpoints.

import { post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { Editor, sameEnds } from "../core/editor.js";
import { isEditable } from "../core/project.js";
import { Source } from "../core/source.js";
import { breakpoints, whenNew } from "./session.js";

/** @typedef {import("./session.js").Line} Line */

export class Script {
  #session;
  #signal;
  #title = h("h2", { class: "grow clip" });
  #clear = h("button", { hidden: true, onclick: () => this.#clearBreakpoints() });
  #body = h("div", { class: "stack grow" });
  element = h("section", { class: "panel script", "aria-label": "Script" },
    h("div", { class: "bar" }, this.#title, this.#clear), this.#body);
  #visit = new AbortController();
  /** @type {string | null | undefined} */
  #path;
  /** @type {Promise<{ source: Source, editor: Editor } | null>} */
  #opened = Promise.resolve(null);

  /**
   * @param {import("./session.js").Session} session
   * @param {string | null} path That of the first scene, which may have too many errors to be played.
   * @param {AbortSignal} signal
   */
  constructor(session, path, signal) {
    this.#session = session;
    this.#signal = signal;
    this.#open(path);
    const showPicked = () => {
      const { path, state, picked } = session.about ?? {};
      const line = state?.life[0] ?? state?.track.at(-1) ?? picked?.line;
      if (path && line) this.reveal({ path, line });
    };
    const follow = whenNew((/** @type {string | null} */ now) => {
      this.#open(now);
      showPicked();
    });
    const halt = whenNew((/** @type {Line | null} */ line) => line && this.reveal(line));
    session.watch((about) => {
      follow(about.path);
      halt(session.stop ?? about.failure?.source ?? null);
      this.#mark();
    }, signal);
    session.addEventListener("pick", showPicked, { signal });
  }

  /** Whether things in the picture can be moved. */
  get isEditable() {
    return isEditable() && Boolean(this.#session.about?.path) && !this.#session.isStale;
  }

  /** @param {Line} line */
  async reveal({ path, line }) {
    (await this.#open(path))?.editor.reveal(line);
  }

  /** @param {Line} line */
  async select({ path, line }) {
    const editor = (await this.#open(path))?.editor;
    const text = editor?.input.value.split("\n")[line - 1] ?? "";
    editor?.select({ line, from: text.length - text.trimStart().length, to: text.length });
  }

  /**
   * @param {Pick<import("./session.js").Picked, "id" | "name" | "corners">} thing
   * @param {string} [gesture]
   */
  async place({ id, name, corners }, gesture) {
    await (await this.#open(this.#session.about?.path ?? null))?.source.rewrite("scenes/place", { id, name, corners, gesture });
  }

  /** @param {string | null} path */
  #open(path) {
    if (path === this.#path) return this.#opened;
    this.#visit.abort();
    [this.#path, this.#visit, this.#title.textContent] = [path, new AbortController(), path ?? "Script"];
    return (this.#opened = this.#load(path, AbortSignal.any([this.#signal, this.#visit.signal])));
  }

  /**
   * @param {string | null} path
   * @param {AbortSignal} signal
   */
  async #load(path, signal) {
    if (path === null) {
      const adopt = () => post("file/adopt", { kind: "scene", number: this.#session.about?.scene ?? this.#session.tape.scene });
      fill(this.#body, h("div", { class: "empty" }, h("p", {}, "This scene comes from the base game."),
        isEditable() && h("button", { class: "primary", onclick: adopt }, "Edit a copy")));
      return null;
    }
    const source = await Source.open(path, signal);
    if (signal.aborted) return null;
    const editor = new Editor(source, signal, (line) => this.#toggle(path, line));
    let before = source.text;
    const shift = () => {
      breakpoints.set(path, shifted(breakpoints.get(path) ?? [], before, source.text));
      before = source.text;
      this.#mark();
    };
    source.addEventListener("text", shift, { signal });
    source.addEventListener("state", shift, { signal });
    const hadFocus = this.#body.contains(document.activeElement);
    fill(this.#body, editor.element);
    if (hadFocus) editor.input.focus();
    this.#mark();
    return { source, editor };
  }

  /**
   * @param {string} path
   * @param {number} line
   */
  #toggle(path, line) {
    const lines = breakpoints.get(path) ?? [];
    if (line > 0) breakpoints.set(path, lines.includes(line) ? lines.filter((other) => other !== line) : [...lines, line]);
    this.#mark();
  }

  #clearBreakpoints() {
    breakpoints.clear();
    this.#mark();
  }

  async #mark() {
    const opened = await this.#opened;
    const { about, stop } = this.#session;
    const [state, halt] = [about?.path === opened?.source.path ? about?.state : null, stop ?? about?.failure?.source];
    this.#show({
      path: opened?.source.path,
      count: [...breakpoints.values()].flat().length,
      flags: {
        running: [...(state?.life ?? []), ...(state?.track ?? [])],
        stopped: halt && halt.path === opened?.source.path ? [halt.line] : [],
        breakpoint: breakpoints.get(opened?.source.path ?? "") ?? [],
      },
    });
  }

  #show = whenNew(async (/** @type {{ path?: string, count: number, flags: Record<string, number[]> }} */ { count, flags }) => {
    Object.assign(this.#clear, { hidden: count === 0, textContent: `Clear ${count} breakpoint${count === 1 ? "" : "s"}` });
    const editor = (await this.#opened)?.editor;
    for (const [flag, lines] of Object.entries(flags)) editor?.flag(flag, lines);
  });
}

/**
 * Where lines of one text are in the next. Those that were taken out are dropped.
 * @param {number[]} lines
 * @param {string} before
 * @param {string} after
 */
function shifted(lines, before, after) {
  const [old, now] = [before, after].map((text) => text.split("\n"));
  const [, tail] = sameEnds(old, now);
  const [oldEnd, newEnd] = [old.length - tail, now.length - tail];
  return lines.flatMap((line) => (line > oldEnd ? [line + newEnd - oldEnd] : line > newEnd ? [] : [line]));
}
