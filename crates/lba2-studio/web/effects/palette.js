// Picking a colour, or a run of shades within a ramp, from the game's palette.

import { h } from "../core/dom.js";
import { newGesture } from "../core/source.js";

const SHADES = 16;
/** @type {Record<string, [number, number] | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {{ ramp: number, first: number, count: number }} Run */

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * @param {Uint8Array} palette
 * @param {number} colour
 */
export function cssColour(palette, colour) {
  return palette.length > 0 ? `rgb(${palette.subarray(3 * colour, 3 * colour + 3).join(" ")})` : "";
}

/**
 * @param {import("./preview.js").Preview} preview
 * @param {boolean} isRun Whether several shades can be picked.
 * @param {(run: Run, gesture: string) => unknown} picked
 */
export function palettePicker(preview, isRun, picked) {
  const cells = Array.from({ length: SHADES * SHADES }, () => h("span"));
  const marker = h("span", { class: "marker" });
  const title = isRun ? "Drag along a ramp to pick its shades" : "Pick a colour";
  const element = h("button", { class: "palette", "aria-label": "Palette", title }, ...cells, marker);
  let run = { ramp: 0, first: 0, count: 1 };
  /** @type {{ ramp: number, shade: number, gesture: string } | null} */
  let drag = null;

  /** @param {Run} shown */
  const show = (shown) => {
    const { ramp, first, count } = (run = shown);
    marker.hidden = ramp < 0 || ramp >= SHADES || first >= SHADES;
    marker.style.gridArea = `${ramp + 1} / ${first + 1} / span 1 / ${Math.min(first + Math.max(count, 1), SHADES) + 1}`;
  };
  /** @type {(wanted: Run, gesture: string) => void} */
  const pick = (wanted, gesture) => {
    const count = isRun ? clamp(wanted.count, 1, SHADES) : 1;
    show({ ramp: clamp(wanted.ramp, 0, SHADES - 1), first: clamp(wanted.first, 0, SHADES - count), count });
    picked(run, gesture);
  };
  /** @param {PointerEvent} event */
  const point = ({ clientX, clientY, type }) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [shade, ramp] = [(clientX - left) / width, (clientY - top) / height]
      .map((share) => clamp(Math.floor(share * SHADES), 0, SHADES - 1));
    if (type === "pointerdown") drag = { ramp, shade, gesture: newGesture() };
    if (!drag) return;
    const from = isRun ? drag : { ramp, shade };
    pick({ ramp: from.ramp, first: Math.min(from.shade, shade), count: Math.abs(from.shade - shade) + 1 }, drag.gesture);
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || element.matches(":disabled")) return;
    element.setPointerCapture(event.pointerId);
    point(event);
  });
  element.addEventListener("pointermove", point);
  element.addEventListener("lostpointercapture", () => (drag = null));
  element.addEventListener("keydown", (event) => {
    const [across, down] = ARROWS[event.key] ?? [];
    if (across === undefined || down === undefined) return;
    event.preventDefault();
    const moved = event.shiftKey ? { count: run.count + across } : { ramp: run.ramp + down, first: run.first + across };
    pick({ ...run, ...moved }, newGesture());
  });
  preview.addEventListener("palette", () =>
    cells.forEach((cell, at) => (cell.style.background = cssColour(preview.palette, at))));
  return { element, show };
}
