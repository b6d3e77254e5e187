// The text editor: highlighting, findings in place, and a gutter for breakpoints.

import { icon } from "./controls.js";
import { fill, h } from "./dom.js";
import { highlighter } from "./highlight.js";
import { isEditable, onChange } from "./project.js";

/** @typedef {import("./api.js").Finding} Finding */

const INDENT = "  ";

export class Editor {
  #source;
  #tokens;
  #onGutter;
  #rows = h("div", { "aria-hidden": "true" });
  #banner = h("div", { class: "banner warning", role: "alert", hidden: true });
  #problems = h("div", { class: "problems", "aria-label": "Findings in this file", hidden: true });
  /** @type {string[]} The text and the marks that each row shows. */
  #shown = [];
  /** @type {Map<string, number[]>} */
  #flags = new Map();
  /** Escape frees Tab to leave the editor. */
  #isLeaving = false;

  /**
   * @param {import("./source.js").Source} source
   * @param {AbortSignal} signal
   * @param {(line: number) => unknown} [onGutter] Called for a click beside a line, or F9 in it.
   */
  constructor(source, signal, onGutter) {
    this.#source = source;
    this.#tokens = highlighter(source.path);
    this.#onGutter = onGutter;
    /** @type {HTMLTextAreaElement} */
    this.input = h("textarea", {
      "aria-label": source.path, spellcheck: "false", autocapitalize: "off", wrap: "off", readonly: !isEditable(),
      oninput: () => this.#typed(),
      onkeydown: (event) => this.#press(event),
      // The sheet scrolls, and grows to fit. The textarea tries to scroll before it has.
      onscroll: () => this.input.scrollTo(0, 0),
    });
    this.#rows.addEventListener("click", ({ target }) => {
      if (target instanceof Element) onGutter?.([...this.#rows.children].indexOf(target) + 1);
    });
    const sheet = h("div", { class: "sheet" }, this.#rows, this.input);
    this.element = h("div", { class: onGutter ? "editor breakable" : "editor" },
      this.#banner, h("div", { class: "grow scroll", tabindex: -1 }, sheet), this.#problems);
    source.addEventListener("text", () => this.#follow(), { signal });
    source.addEventListener("state", () => this.#report(), { signal });
    onChange(() => (this.input.readOnly = !isEditable()), signal);
    this.input.value = source.text;
    this.input.setSelectionRange(0, 0);
    this.#report();
  }

  /**
   * Gives these lines, and no others, a class: `running`, `stopped` or `breakpoint`.
   * @param {string} flag
   * @param {number[]} lines
   */
  flag(flag, lines) {
    for (const line of this.#flags.get(flag) ?? []) this.#rows.children[line - 1]?.classList.remove(flag);
    for (const line of lines) this.#rows.children[line - 1]?.classList.add(flag);
    this.#flags.set(flag, lines);
  }

  /** @param {number} line */
  reveal(line) {
    this.#rows.children[line - 1]?.scrollIntoView({ block: "center", inline: "start" });
  }

  /** @param {{ line: number, from: number, to: number }} place */
  select({ line, from, to }) {
    const start = this.input.value.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(start + from, start + to);
    this.reveal(line);
  }

  #typed() {
    this.#source.type(this.input.value);
    this.#draw();
  }

  /** Takes up text that changed elsewhere, leaving the caret at the end of the change. */
  #follow() {
    const [old, text] = [this.input.value, this.#source.text];
    const [head, tail] = sameEnds(old, text);
    this.input.setRangeText(text.slice(head, text.length - tail), head, old.length - tail, "end");
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const before = this.input.value.slice(0, this.input.selectionStart).split("\n");
    const line = before[before.length - 1];
    const isLeaving = this.#isLeaving || event.shiftKey || this.input.readOnly;
    this.#isLeaving = event.key === "Escape";
    if (event.key === "F9") this.#onGutter?.(before.length);
    else if (event.key === "Tab" && !isLeaving) this.#insert(INDENT);
    else if (event.key === "Enter" && !event.isComposing && !this.input.readOnly) {
      this.#insert(`\n${line.match(/^\s*/)?.[0]}${/[{:]\s*$/.test(line) ? INDENT : ""}`);
    } else return;
    event.preventDefault();
  }

  /** @param {string} text */
  #insert(text) {
    this.input.setRangeText(text, this.input.selectionStart, this.input.selectionEnd, "end");
    this.#typed();
    const line = this.input.value.slice(0, this.input.selectionEnd).split("\n").length;
    this.#rows.children[line - 1].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Redraws only the rows that differ, because a scene can have thousands. */
  #draw() {
    const lines = this.input.value.split("\n");
    const marked = Map.groupBy(this.#source.findings, ({ mark }) => (mark?.line ?? 0) - 1);
    const wanted = lines.map((line, at) => (marked.has(at) ? line + JSON.stringify(marked.get(at)) : line));
    const [head, tail] = sameEnds(this.#shown, wanted);
    const flags = new Map(this.#flags);
    flags.forEach((_, flag) => this.flag(flag, []));
    [...this.#rows.children].slice(head, this.#shown.length - tail).forEach((row) => row.remove());
    const fresh = new DocumentFragment();
    for (let at = head; at < lines.length - tail; at++) fresh.append(this.#row(lines[at], marked.get(at) ?? []));
    this.#rows.insertBefore(fresh, this.#rows.children[head] ?? null);
    flags.forEach((flagged, flag) => this.flag(flag, flagged));
    this.#shown = wanted;
  }

  /**
   * @param {string} line
   * @param {Finding[]} findings
   */
  #row(line, findings) {
    const tokens = this.#tokens(line);
    const marks = findings.flatMap(({ mark, severity }) => (mark ? [{ ...mark, kind: severity }] : []));
    const edges = new Set([0, line.length, ...[...tokens, ...marks].flatMap(({ from, to }) => [from, to])]);
    const pieces = [...edges].sort((a, b) => a - b).map((start, at, all) => {
      const [token, mark] = [tokens, marks].map((spans) => spans.find(({ from, to }) => from <= start && start < to));
      const text = line.slice(start, all[at + 1]);
      const piece = token ? h("span", { class: token.kind }, text) : text;
      return mark ? h("mark", { class: mark.kind }, piece) : piece;
    });
    return h("div", { class: "line" }, ...pieces);
  }

  #report() {
    const source = this.#source;
    this.#draw();
    this.#problems.hidden = source.findings.length === 0;
    fill(this.#problems, ...source.findings.map(({ severity, mark, message, help }) =>
      h("button", { class: severity, onclick: () => mark && this.select(mark) },
        h("span", { class: "place" }, mark ? `Line ${mark.line}` : severity),
        h("span", {}, message, help && h("span", { class: "quiet" }, ` — ${help}`)))));

    const message = source.isInConflict ? "This file was changed by another program, so your edit is not saved." : source.failure;
    this.#banner.hidden = !message;
    if (this.#banner.children[1]?.textContent === message) return;
    fill(this.#banner, icon("findings"), h("span", { class: "grow" }, message),
      source.isInConflict && h("button", { onclick: () => source.settle("theirs") }, "Use the file"),
      source.isInConflict && h("button", { onclick: () => source.settle("mine") }, "Keep mine"));
  }
}

/**
 * How many items two sequences share at their starts, and then at their ends.
 * @param {ArrayLike<string>} a
 * @param {ArrayLike<string>} b
 */
export function sameEnds(a, b) {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}
