// A body on the stage: turned by drag or keys, and playing any animation of its entity.

import { coalesced, paint, picture, read } from "../core/api.js";
import { fill, h, withArrows } from "../core/dom.js";
import { linkToAsset, maybeLink } from "./kinds.js";
import { playButton } from "./transport.js";

/** @typedef {[label: string, number: number][]} Choices */
/** @typedef {{ bodies: Choices, animations: Choices }} Repertoire */
/** @typedef {{ number: number, fixed: boolean, animation?: number }} Sitter */

/** In degrees. */
export const FIRST_ANGLES = { yaw: 30, pitch: 15 };
/** They last from one body to the next. */
const angles = { ...FIRST_ANGLES };
const KEY_DEGREES = 15;
const DEGREES_PER_PIXEL = 0.6;
const LONGEST_SIDE = 2048;
/** @type {Record<string, [yaw: number, pitch: number]>} */
const TURNS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {string} kind
 * @param {number} number
 * @param {Repertoire | null} repertoire
 * @param {AbortSignal} signal
 */
export function showBody(kind, number, repertoire, signal) {
  const { bodies = [], animations = [] } = repertoire ?? {};
  const body = ["body", "character"].includes(kind) ? number : bodies[0]?.[1];
  if (body === undefined) return [h("p", { class: "empty" }, "There is no body to show it with.")];
  /** @type {Sitter} */
  const sitter = { number: body, fixed: kind === "body", animation: kind === "animation" ? number : animations[0]?.[1] };
  const { parts, restart } = turntable(sitter, signal);
  /** @type {(title: string, of: string, choices: Choices, key: "number" | "animation") => Element} */
  const chooser = (title, of, choices, key) => {
    const [chosen, first] = [h("span"), choices.findIndex(([, value]) => value === sitter[key])];
    /** @param {number} at */
    const choose = (at) => {
      const value = (sitter[key] = choices[at][1]);
      buttons.forEach((button, index) => (button.ariaPressed = String(index === at)));
      fill(chosen, maybeLink(`${of} ${value}`, linkToAsset([of, value])));
      restart();
    };
    const buttons = choices.map(([label], at) => h("button", { onclick: () => choose(at) }, label));
    choose(first);
    return h("section", { "aria-label": title },
      h("div", { class: "row" }, h("h3", { class: "grow" }, title), chosen),
      withArrows(h("div", { class: "chips" }, ...buttons)));
  };
  return [...parts,
    kind !== "character" && bodies.length > 0 && chooser("Bodies", "character", bodies, "number"),
    kind !== "animation" && animations.length > 0 && chooser("Animations", "animation", animations, "animation")];
}

/**
 * @param {Sitter} sitter
 * @param {AbortSignal} signal
 */
function turntable(sitter, signal) {
  let [time, clock] = [0, performance.now()];
  const canvas = h("canvas", { class: "pixels", role: "img", "aria-label": "The body. Arrow keys turn it.", tabindex: 0 });
  const failure = h("p", { class: "empty", hidden: true });
  const stage = h("div", { class: "stage turntable" }, canvas, failure);
  const moment = h("span", { class: "quiet figure" });
  const play = playButton(sitter.animation !== undefined, signal, () => resume());
  const scrubber = h("input", { type: "range", class: "grow", value: 0, "aria-label": "Time", oninput: () => {
    play.set(false);
    time = scrubber.valueAsNumber;
    draw();
  } });

  const draw = coalesced(async () => {
    const now = await new Promise(requestAnimationFrame);
    if (signal.aborted || !stage.isConnected) return;
    if (play.isOn()) time += Math.max(0, now - clock);
    clock = now;
    const [width, height] = [stage.clientWidth, stage.clientHeight].map((side) => Math.min(side || 1, LONGEST_SIDE));
    const asked = Math.round(time);
    const query = { ...sitter, yaw: Math.round(angles.yaw), pitch: Math.round(angles.pitch), time: asked, width, height };
    try {
      const { image, about: { frame, length } } = await picture(await read("assets/pose", query));
      paint(canvas, image);
      time %= length || 1;
      Object.assign(scrubber, { max: length - 1, value: time });
      const seconds = [asked % (length || 1), length].map((millis) => (millis / 1000).toFixed(2));
      moment.textContent = `Key frame ${frame} · ${seconds.join(" / ")} s`;
      [canvas.hidden, failure.hidden] = [false, true];
      if (play.isOn()) draw();
    } catch (error) {
      [canvas.hidden, failure.hidden, failure.textContent] = [true, false, /** @type {Error} */ (error).message];
    }
  });
  const resume = () => {
    clock = performance.now();
    draw();
  };
  /** @type {(yaw: number, pitch: number) => void} */
  const turn = (yaw, pitch) => {
    Object.assign(angles, { yaw: (angles.yaw + yaw) % 360, pitch: Math.max(-90, Math.min(90, angles.pitch + pitch)) });
    draw();
  };

  canvas.onpointerdown = ({ pointerId }) => canvas.setPointerCapture(pointerId);
  canvas.onpointermove = ({ pointerId, movementX, movementY }) => {
    if (canvas.hasPointerCapture(pointerId)) turn(movementX * DEGREES_PER_PIXEL, movementY * DEGREES_PER_PIXEL);
  };
  canvas.onkeydown = (event) => {
    if (event.key === "Home") turn(FIRST_ANGLES.yaw - angles.yaw, FIRST_ANGLES.pitch - angles.pitch);
    else if (event.key in TURNS) turn(TURNS[event.key][0] * KEY_DEGREES, TURNS[event.key][1] * KEY_DEGREES);
    else return;
    event.preventDefault();
  };
  const resizes = new ResizeObserver(() => draw());
  resizes.observe(stage);
  signal.addEventListener("abort", () => resizes.disconnect());

  const hint = h("span", { class: "quiet" }, "Drag to turn it.");
  const controls = sitter.animation === undefined ? [hint] : [play.element, scrubber, moment];
  const restart = () => {
    time = 0;
    resume();
  };
  return { parts: [stage, h("div", { class: "bar" }, ...controls)], restart };
}
