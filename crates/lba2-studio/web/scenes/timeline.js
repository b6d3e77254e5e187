// Playing, stepping and rewinding, and the log of what has happened.

import { icon, iconButton } from "../core/controls.js";
import { fill, h, svg } from "../core/dom.js";
import { options, whenNew } from "./session.js";

/** @typedef {import("./session.js").Entry} Entry */

/** The marks for held keys are placed to one part in this many. */
const FINENESS = 400;

/**
 * A button that switches one of the options.
 * @param {import("./session.js").Session} session
 * @param {keyof typeof options} option
 * @param {string} title
 * @param {Node | string} face
 */
export function toggle(session, option, title, face) {
  const onclick = () => {
    button.ariaPressed = String((options[option] = !options[option]));
    session.refresh();
  };
  const attributes = { title, "aria-label": face instanceof Node && title, "aria-pressed": String(options[option]), onclick };
  const button = h("button", { class: face instanceof Node && "bare", ...attributes }, face);
  return button;
}

/**
 * @param {import("./session.js").Session} session
 * @param {AbortSignal} signal
 */
export function timeline(session, signal) {
  const play = h("button", { class: "primary play", onclick: () => (session.isPlaying ? session.pause() : session.play()) });
  /** @type {HTMLInputElement} */
  const slider = h("input", { type: "range", min: 0, "aria-label": "Tick", oninput: () => session.seek(slider.valueAsNumber) });
  // After a drag the arrow keys are for walking again.
  slider.addEventListener("pointerup", () => slider.blur());
  const marks = svg("path");
  const clock = h("span", { class: "clock figure quiet", role: "timer" });
  const face = whenNew((/** @type {boolean} */ isPlaying) => {
    fill(play, icon(isPlaying ? "pause" : "play"));
    play.title = play.ariaLabel = isPlaying ? "Pause" : "Play";
  });
  const mark = whenNew((/** @type {string} */ d) => marks.setAttribute("d", d));
  face(false);
  session.watch(({ tick }) => {
    const { length, holds } = session.tape;
    const place = (/** @type {number} */ at) => Math.round((at * FINENESS) / length);
    face(session.isPlaying);
    Object.assign(slider, { max: length, value: session.goal });
    clock.textContent = `${tick} / ${length}`;
    mark(holds.map(({ from, to }) => `M${place(from - 1)} 1H${Math.max(place(to), place(from - 1) + 1)}`).join(""));
  }, signal);
  return h("div", { class: "bar timeline" },
    iconButton("restart", "Rewind to the start", () => session.seek(0)),
    iconButton("back", "Step back", () => session.step(-1)), play, iconButton("forward", "Step on", () => session.step(1)),
    h("div", { class: "grow reel" }, slider, svg("svg", { viewBox: `0 0 ${FINENESS} 2`, preserveAspectRatio: "none" }, marks)),
    clock, toggle(session, "sound", "Sound", icon("sound")),
    iconButton("remove", "Forget the keys and start afresh", () => session.clear()));
}

/**
 * @param {import("./session.js").Session} session
 * @param {import("./script.js").Script} script
 * @param {AbortSignal} signal
 */
export function log(session, script, signal) {
  const element = h("div", { class: "log grow scroll", role: "log", "aria-live": "off", "aria-label": "What has happened" });
  /** @type {Map<string, Element>} */
  let rows = new Map();
  /** @param {Entry} entry */
  const row = ({ tick, message, source }) => h("div", {},
    h("button", { class: "tick figure", title: `Go to tick ${tick}`, onclick: () => session.seek(tick) }, tick),
    h("span", { class: "grow" }, message),
    source && h("button", { class: "source", title: source.path, onclick: () => script.select(source) }, `line ${source.line}`));
  const show = whenNew((/** @type {Entry[]} */ entries) => {
    const keyed = entries.map((entry) => /** @type {const} */ ([JSON.stringify(entry), entry]));
    rows = new Map(keyed.map(([key, entry]) => [key, rows.get(key) ?? row(entry)]));
    fill(element, ...rows.values()).scrollTop = element.scrollHeight;
  });
  session.watch((about) => show(about.log), signal);
  return element;
}
