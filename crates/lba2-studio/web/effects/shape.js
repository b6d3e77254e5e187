// A shape as a drawing, with fields for whatever is selected in it.

import { icon } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { newGesture } from "../core/source.js";
import { Board } from "./board.js";
import { Form } from "./form.js";
import { ARROWS, clamp, cssColour, palettePicker } from "./palette.js";
import { labelled } from "./settings.js";

/** @typedef {import("./board.js").Shape} Shape */
/** @typedef {import("./board.js").Part} Part */

const [LEAST, MOST] = [-32768, 32767];

/** @param {import("./bench.js").Work} work */
export function shapeForm(work) {
  return new ShapeEditor(work).form.element;
}

class ShapeEditor {
  /** @type {Shape} It runs ahead of the file while edits are on their way. */
  #shape = { colour: 0, points: [], lines: [] };
  /** @type {Part | null} */
  #selected = null;
  #preview;
  #picker;
  #board = new Board({
    select: (part) => this.#select(part),
    join: (point) => this.#join(point),
    move: (by, gesture) => this.#move(by, gesture),
    add: (place) => this.#add(place),
  });
  /** @type {HTMLSelectElement} */
  #chooser = h("select", { onchange: () => this.#select(this.#parts()[this.#chooser.selectedIndex - 1] ?? null) });
  #partner = h("select");
  #axes = [0, 1].map((axis) =>
    h("input", { type: "number", required: true, min: LEAST, max: MOST, onchange: () => this.#typed(axis) }));
  #joiner = h("button", { onclick: () => this.#join(this.#partner.selectedIndex) }, "Join");
  #remover = h("button", { onclick: () => this.#remove() }, icon("remove"), "Remove");
  #colour = h("span", { class: "quiet figure" });

  /** @param {import("./bench.js").Work} work */
  constructor(work) {
    this.#preview = work.preview;
    this.#picker = palettePicker(work.preview, false, ({ ramp, first }, gesture) => {
      const colour = 16 * ramp + first;
      this.#edit({ colour }, [{ colour }], gesture);
    });
    /** @type {Form<Shape>} */
    this.form = new Form(work, (/** @type {Shape} */ shape) => {
      this.#shape = shape;
      this.#show();
    });
    work.preview.addEventListener("palette", () => this.#show());
    this.#board.element.addEventListener("keydown", (event) => this.#press(event));
    fill(this.form.body, this.#board.element,
      h("section", { class: "parts" },
        labelled("Selected", this.#chooser), labelled("x", this.#axes[0]), labelled("y", this.#axes[1]),
        labelled("Line to", this.#partner), this.#joiner,
        h("div", { class: "row" }, h("button", { onclick: () => this.#add() }, icon("add"), "Add point"), this.#remover),
        h("p", { class: "quiet" }, "Double-click to add a point. Shift-click another to join it.")),
      h("section", {}, h("div", { class: "row" }, h("h3", {}, "Colour"), this.#colour), this.#picker.element));
  }

  /** @returns {Part[]} */
  #parts() {
    /** @type {(kind: Part["kind"], list: unknown[]) => Part[]} */
    const each = (kind, list) => list.map((_, number) => ({ kind, number }));
    return [...each("point", this.#shape.points), ...each("line", this.#shape.lines)];
  }

  /** The number of the selected point, if it is a point that is selected. */
  get #point() {
    return this.#selected?.kind === "point" ? this.#selected.number : null;
  }

  /** @param {Part | null} part */
  #select(part) {
    this.#selected = part;
    this.#show();
  }

  /**
   * @param {Partial<Shape>} outcome
   * @param {object[]} changes
   */
  #edit(outcome, changes, gesture = String(newGesture())) {
    if (this.form.body.disabled) return;
    Object.assign(this.#shape, outcome);
    this.form.edit(gesture, { changes });
    this.#show();
  }

  /**
   * @param {number[]} by
   * @param {string} [gesture]
   */
  #move(by, gesture) {
    const { points, lines } = this.#shape;
    if (!this.#selected) return;
    const ends = this.#point === null ? lines[this.#selected.number].filter((end) => points[end]) : [this.#point];
    const moved = points.map((point, at) =>
      (ends.includes(at) ? point.map((n, axis) => clamp(n + by[axis], LEAST, MOST)) : point));
    this.#edit({ points: moved }, ends.map((end) => ({ movePoint: [end, moved[end]] })), gesture);
  }

  /** @param {number} axis */
  #typed(axis) {
    if (this.#point === null || !this.#axes[axis].reportValidity()) return;
    this.#move([0, 0].with(axis, this.#axes[axis].valueAsNumber - this.#shape.points[this.#point][axis]));
  }

  /**
   * The new point goes on from the selected one.
   * @param {number[]} [wanted]
   */
  #add(wanted) {
    const [{ points, lines }, from] = [this.#shape, this.#point];
    const beside = from === null ? [0, 0] : [points[from][0] + this.#board.square, points[from][1]];
    const place = (wanted ?? beside).map((offset) => clamp(offset, LEAST, MOST));
    const added = from === null ? [] : [[from, points.length]];
    const changes = [{ addPoint: place }, ...added.map((addLine) => ({ addLine }))];
    this.#edit({ points: [...points, place], lines: [...lines, ...added] }, changes);
    this.#select({ kind: "point", number: points.length });
  }

  /** @param {number} to */
  #join(to) {
    const [{ lines }, from] = [this.#shape, this.#point];
    if (from !== null && from !== to && !lines.some((line) => line.includes(from) && line.includes(to))) {
      this.#edit({ lines: [...lines, [from, to]] }, [{ addLine: [from, to] }]);
    }
    this.#select({ kind: "point", number: to });
  }

  #remove() {
    if (!this.#selected) return;
    const { kind, number } = this.#selected;
    this.#selected = null;
    this.#edit({}, [kind === "point" ? { removePoint: number } : { removeLine: number }]);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, shiftKey } = event;
    const [arrow, parts, at] = [ARROWS[key], this.#parts(), this.#chooser.selectedIndex - 1];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) this.#move(arrow.map((step) => step * (shiftKey ? 10 : 1)));
    else if (key === "PageDown") this.#select(parts[(at + 1) % parts.length] ?? null);
    else if (key === "PageUp") this.#select(parts.at(Math.max(at, 0) - 1) ?? null);
    else if (key === "+" || key === "Insert") this.#add();
    else if (key === "Delete" || key === "Backspace") this.#remove();
    else if (key === "Escape") this.#select(null);
    else return;
    event.preventDefault();
  }

  #show() {
    const [{ colour, points, lines }, parts] = [this.#shape, this.#parts()];
    const at = parts.findIndex(({ kind, number }) => kind === this.#selected?.kind && number === this.#selected.number);
    this.#selected = parts[at] ?? null;
    this.#board.element.style.color = cssColour(this.#preview.palette, colour);
    this.#board.draw(this.#shape, this.#selected);
    this.#picker.show({ ramp: colour >> 4, first: colour % 16, count: 1 });
    this.#colour.textContent = String(colour);

    const pointNames = points.map((_, number) => `Point ${number}`);
    offer(this.#chooser, ["Nothing", ...pointNames, ...lines.map(([from, to]) => `Line ${from}–${to}`)]);
    offer(this.#partner, pointNames);
    this.#chooser.selectedIndex = at + 1;
    const point = this.#point;
    for (const control of [...this.#axes, this.#partner, this.#joiner]) control.disabled = point === null;
    this.#remover.disabled = !this.#selected;
    this.#axes.forEach((input, axis) => {
      const value = point === null ? "" : String(points[point][axis]);
      // Its default is what was last shown, so that a number half typed is left alone.
      if (input.defaultValue !== value) input.value = input.defaultValue = value;
    });
  }
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[]} choices
 */
function offer(select, choices) {
  if (select.textContent !== choices.join("")) fill(select, ...choices.map((choice) => h("option", {}, choice)));
}
