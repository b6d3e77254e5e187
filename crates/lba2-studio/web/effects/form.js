// What the emitter's sliders and the shape's drawing share: they show a file's values, and rewrite them.

import { Refusal, coalesced, get } from "../core/api.js";
import { icon, notify } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { isEditable, onChange } from "../core/project.js";

/** @template Values */
export class Form {
  /** The controls go in here. */
  body = h("fieldset");
  #banner = h("div", { class: "banner error", role: "alert", hidden: true });
  #findings = h("div", { class: "findings" });
  element = h("div", { class: "stack grow form" }, this.#banner, h("div", { class: "grow scroll" }, this.body), this.#findings);
  #work;
  #show;
  /** @type {({ gesture: string } & Record<string, unknown>)[]} Edits not yet sent. */
  #waiting = [];
  #edits = { made: 0, saved: 0 };

  /**
   * @param {import("./bench.js").Work} work
   * @param {(values: Values) => unknown} show Never called with values older than an edit made here.
   */
  constructor(work, show) {
    this.#work = work;
    this.#show = show;
    const { source, signal } = work;
    onChange(this.#refresh, signal);
    source?.addEventListener("state", () => fill(this.#findings, ...source.findings.map(({ severity, message, help }) =>
      h("p", { class: `banner ${severity}` }, icon("findings"), h("span", {}, message, help && ` — ${help}`)))), { signal });
    this.#refresh();
  }

  /**
   * Saves an edit. Those of one gesture are undone together, and a later one makes an unsent one needless.
   * @param {string} gesture
   * @param {Record<string, unknown>} change
   */
  edit(gesture, change) {
    if (this.#waiting.at(-1)?.gesture === gesture) this.#waiting.pop();
    this.#waiting.push({ gesture, ...change });
    this.#edits.made++;
    this.#send();
  }

  #send = coalesced(async () => {
    const { card, source } = this.#work;
    const { made } = this.#edits;
    try {
      for (const change of this.#waiting.splice(0)) await source?.rewrite(`effects/${card.kind}`, change);
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      const isConflict = error instanceof Refusal && error.isConflict;
      notify(isConflict ? "This file was changed by another program, so your edit is not saved." : error.message, "error");
    }
    this.#edits.saved = made;
    this.#refresh();
  });

  #refresh = coalesced(async () => {
    const { card: { kind, number }, source } = this.#work;
    const { made, saved } = this.#edits;
    if (made !== saved) return;
    const values = await get(`effects/${kind}`, { number }).catch((error) => error);
    const hasFailed = values instanceof Error;
    this.#banner.hidden = !hasFailed;
    this.body.disabled = hasFailed || !source || !isEditable();
    if (hasFailed) fill(this.#banner, icon("findings"), `These controls are off: ${values.message}.`);
    else if (made === this.#edits.made) this.#show(values);
  });
}
