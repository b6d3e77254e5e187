// Outlines over the picture, which can be picked and dragged.

import { fill, svg } from "../core/dom.js";
import { options, whenNew } from "./session.js";

/** @typedef {import("./session.js").Shape} Shape */
/** @typedef {import("./session.js").Id} Id */
/** @typedef {import("./session.js").Picked} Picked */

const [WIDTH, HEIGHT] = [640, 480];
/** A press that moves less than this, in the picture's pixels, is a click. */
const SLACK = 3;
const [LETTER, ROW] = [5.6, 11];

/**
 * @param {import("./session.js").Session} session
 * @param {import("./script.js").Script} script
 * @param {AbortSignal} signal
 */
export function overlay(session, script, signal) {
  const element = svg("svg", { class: "overlay", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" });

  /** @param {PointerEvent} event */
  const pixel = ({ clientX, clientY }) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [((clientX - left) * WIDTH) / width, ((clientY - top) * HEIGHT) / height];
  };

  element.addEventListener("pointerdown", (press) => {
    if (press.target === element && press.button === 0) session.walkTo(pixel(press));
  });

  /**
   * The outline follows the pointer, and the file is written once, when that lets go.
   * @type {(press: PointerEvent, id: Id, grip?: import("./session.js").Grip) => void}
   */
  const grab = (press, id, grip) => {
    if (press.button !== 0) return;
    session.pick(id);
    if (!script.isEditable) return;
    const [from, gesture] = [pixel(press), new AbortController()];
    const until = { signal: AbortSignal.any([signal, gesture.signal]) };
    const giveUp = () => {
      gesture.abort();
      session.drag = null;
      session.refresh();
    };
    element.setPointerCapture(press.pointerId);
    element.addEventListener("pointermove", (event) => {
      const to = pixel(event);
      if (!session.drag && Math.hypot(to[0] - from[0], to[1] - from[1]) < SLACK) return;
      session.drag = { from, to, grip: grip ?? null, lifts: event.shiftKey, snaps: options.snap !== event.ctrlKey };
      session.pause();
    }, until);
    element.addEventListener("pointerup", async () => {
      gesture.abort();
      if (!session.drag) return;
      await session.refresh();
      const picked = session.about?.picked;
      session.drag = null;
      if (picked) await script.place(picked).finally(session.refresh);
    }, until);
    element.addEventListener("pointercancel", giveUp, until);
    addEventListener("keydown", ({ key }) => key === "Escape" && giveUp(), until);
  };

  /** @param {{ shapes: Shape[], picked: Picked | null, boxes: boolean, isStill: boolean, canMove: boolean }} _ */
  const draw = ({ shapes, picked, boxes, isStill, canMove }) => {
    const isPicked = (/** @type {Shape} */ { id }) => String(id) === String(picked?.id);
    const isFaint = (/** @type {Shape} */ shape) => shape.look === "actor" && !boxes && !(isPicked(shape) && isStill);
    /** @type {number[][]} */
    const taken = [];
    const groups = shapes.toReversed().map((shape) => {
      const classes = [shape.id[0], `as-${shape.look}`, isPicked(shape) && "picked", isFaint(shape) && "faint"].filter(Boolean);
      return svg("g", { class: classes.join(" "), onpointerdown: (event) => grab(event, shape.id) },
        ...outline(shape), shape.look !== "track" && label(shape, isFaint(shape) ? [] : taken));
    });
    const grips = (canMove ? picked?.grips ?? [] : []).map(([grip, [x, y]]) =>
      svg("rect", {
        class: "grip", x: x - 4, y: y - 4, width: 8, height: 8, onpointerdown: (event) => picked && grab(event, picked.id, grip),
      }));
    fill(element, ...groups.reverse(), ...grips);
  };
  const show = whenNew(draw);
  session.watch(({ shapes, picked }) =>
    show({ shapes, picked, boxes: options.boxes, isStill: !session.isPlaying, canMove: script.isEditable }), signal);
  return element;
}

/** @param {Shape} shape */
function outline({ look, lines }) {
  const d = lines.map(([x0, y0, x1, y1]) => `M${x0} ${y0}L${x1} ${y1}`).join("");
  if (look === "track") return [svg("path", { class: "ink", d })];
  const [xs, ys] = [0, 1].map((axis) => lines.flatMap((line) => [line[axis], line[axis + 2]]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return [
    look === "actor" && svg("rect", { class: "reach", x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y }),
    svg("path", { class: "reach", d }),
    svg("path", { class: "ink", d }),
    lines.length === 1 && svg("circle", { cx: lines[0][0], cy: lines[0][1], r: 3 }),
  ];
}

/**
 * Its name, above its highest corner on screen and clear of the names that are `taken`.
 * @param {Shape} shape
 * @param {number[][]} taken
 */
function label({ name, look, lines }, taken) {
  const ends = lines.flatMap((line) => [line.slice(0, 2), line.slice(2)]);
  const [top] = ends.filter(([x, y]) => x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT).sort((a, b) => a[1] - b[1]);
  if (!top) return null;
  const text = look === "start" ? `${name} starts` : name;
  const half = (text.length * LETTER) / 2;
  const x = Math.max(half, Math.min(top[0], WIDTH - half));
  const isFree = (/** @type {number} */ y) =>
    taken.every((it) => Math.abs(it[1] - y) >= ROW || Math.abs(it[0] - x) >= it[2] + half);
  const y = [0, 1, 2].map((row) => Math.max(ROW, top[1] - 4 - row * ROW)).find(isFree);
  if (y === undefined) return null;
  taken.push([x, y, half]);
  return svg("text", { x, y }, text);
}
