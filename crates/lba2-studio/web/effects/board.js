// A shape on squared paper, where its points and lines are picked and dragged.

import { fill, h, svg } from "../core/dom.js";
import { newGesture } from "../core/source.js";

/** @typedef {{ colour: number, points: number[][], lines: number[][] }} Shape */
/** @typedef {{ kind: "point" | "line", number: number }} Part */
/**
 * @typedef {object} Hands What the pointer does.
 * @property {(part: Part | null) => unknown} select
 * @property {(point: number) => unknown} join
 * @property {(by: number[], gesture: string) => unknown} move
 * @property {(place: number[]) => unknown} add
 */

/** Half the width of the paper, in its own units. */
const HALF = 100;
const SQUARES = 6;

export class Board {
  #parts = svg("g");
  #paper = svg("svg", { viewBox: `${-HALF} ${-HALF} ${2 * HALF} ${2 * HALF}` }, ...grid(), this.#parts);
  #legend = h("span", { class: "legend figure" });
  element = h("div", { class: "board", tabindex: 0, role: "application", "aria-label": "Drawing" }, this.#paper, this.#legend);
  /** The shape's units in one square. */
  square = 20;
  /** @type {{ at: number[], gesture: string } | null} */
  #drag = null;
  /** @type {WeakMap<EventTarget, Part>} */
  #meanings = new WeakMap();

  /** @param {Hands} hands */
  constructor(hands) {
    const { element } = this;
    let isOnPaper = false;
    element.addEventListener("pointerdown", (event) => {
      const part = event.target && this.#meanings.get(event.target);
      isOnPaper = !part;
      if (event.button !== 0 || !part) return;
      if (event.shiftKey && part.kind === "point") return void hands.join(part.number);
      hands.select(part);
      element.setPointerCapture(event.pointerId);
      this.#drag = { at: this.#place(event), gesture: newGesture() };
    });
    element.addEventListener("pointermove", (event) => {
      if (!this.#drag) return;
      const [from, to] = [this.#drag.at, this.#place(event)];
      this.#drag.at = to;
      if (String(from) !== String(to)) hands.move([to[0] - from[0], to[1] - from[1]], this.#drag.gesture);
    });
    element.addEventListener("lostpointercapture", () => {
      this.#drag = null;
      this.#redraw();
    });
    element.addEventListener("dblclick", (event) => isOnPaper && hands.add(this.#place(event)));
  }

  #redraw = () => {};

  /**
   * @param {Shape} shape
   * @param {Part | null} selected
   */
  draw(shape, selected) {
    this.#redraw = () => this.draw(shape, selected);
    const { points, lines } = shape;
    const reach = Math.max(SQUARES, ...points.flat().map(Math.abs));
    if (!this.#drag) this.square = roundUp((1.05 * reach) / SQUARES);
    this.#legend.textContent = `A square is ${this.square}`;
    const places = points.map((point) => point.map((offset) => (offset * HALF) / (SQUARES * this.square)));
    /** @type {(kind: Part["kind"], number: number, grip: SVGElement, look: SVGElement) => SVGElement} */
    const part = (kind, number, grip, look) => {
      this.#meanings.set(grip, { kind, number });
      const isSelected = selected?.kind === kind && selected.number === number;
      return svg("g", { class: isSelected ? `${kind} selected` : kind }, grip, look);
    };
    fill(this.#parts,
      ...lines.map((ends, number) => {
        const d = `M${ends.map((end) => places[end]).join(" ")}`;
        return ends.every((end) => places[end]) && part("line", number, svg("path", { class: "grip", d }), svg("path", { d }));
      }),
      ...places.map(([cx, cy], number) =>
        part("point", number, svg("circle", { class: "grip", cx, cy, r: 5 }), svg("circle", { cx, cy, r: 2.2 }))));
  }

  /**
   * Where the pointer is, in the shape's units.
   * @param {MouseEvent} event
   */
  #place({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#paper.getScreenCTM()?.inverse());
    return [x, y].map((offset) => Math.round((offset * SQUARES * this.square) / HALF));
  }
}

/** It goes past the edges, since the board can be wider than it is high. */
function grid() {
  const cross = (/** @type {number} */ at) => `M${at} ${-2 * HALF}V${2 * HALF}M${-2 * HALF} ${at}H${2 * HALF}`;
  const rules = Array.from({ length: 4 * SQUARES }, (_, at) => cross((at / SQUARES - 2) * HALF));
  return [svg("path", { class: "rules", d: rules.join("") }), svg("path", { class: "axes", d: cross(0) })];
}

/**
 * The next round number.
 * @param {number} least
 */
function roundUp(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 3, 5].find((digit) => digit * power >= least) ?? 10);
}
