// A sound, with its waveform.

import { address } from "../core/api.js";
import { h, svg } from "../core/dom.js";
import { playButton } from "./transport.js";

/** @typedef {{ rate: number, channels: number, seconds: number, peaks: [low: number, high: number][] }} Waveform */

const FULL_SCALE = 32768;
/** So that silence shows as a line. */
const THINNEST = 120;

/**
 * @param {number} number
 * @param {Waveform | null} waveform
 * @param {AbortSignal} signal
 */
export function showSound(number, waveform, signal) {
  if (!waveform) return [h("p", { class: "padded quiet" }, "The game has no sound for it.")];
  const { rate, channels, seconds, peaks } = waveform;
  const audio = h("audio", { src: address("assets/sound", { number }), onended: () => play.set(false), onplaying: () => follow() });
  // Pausing before the sound has loaded rejects the promise, and is no failure.
  const play = playButton(false, signal, (isOn) => (isOn ? audio.play().catch(() => play.set(false)) : audio.pause()));
  const cursor = svg("path", { class: "cursor" });
  const follow = () => {
    cursor.setAttribute("d", audio.ended ? "" : `M${(audio.currentTime / seconds) * peaks.length} ${-FULL_SCALE}V${FULL_SCALE}`);
    if (!audio.paused) requestAnimationFrame(follow);
  };
  signal.addEventListener("abort", () => audio.pause());
  const columns = peaks.map(([low, high], at) => `M${at} ${-high - THINNEST}h1V${THINNEST - low}h-1z`);
  const viewBox = `0 ${-FULL_SCALE} ${peaks.length || 1} ${2 * FULL_SCALE}`;
  const drawing = svg("svg", { viewBox, preserveAspectRatio: "none", role: "img", "aria-label": "Waveform" },
    svg("path", { d: columns.join("") }), cursor);
  const facts = `${seconds.toFixed(2)} s · ${rate} Hz · ${channels === 1 ? "mono" : `${channels} channels`}`;
  return [
    h("div", { class: "stage waveform" }, drawing, audio),
    h("div", { class: "bar" }, play.element, h("span", { class: "quiet figure" }, facts)),
  ];
}
