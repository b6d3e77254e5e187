// A sound, with its waveform.

import { address } from "../core/api.js";
import { h } from "../core/dom.js";
import { project } from "../core/project.js";
import { playButton } from "./transport.js";

/** @param {number} number */
export function waveformAddress(number) {
  return address("assets/waveform", { number, revision: project.revision });
}

/**
 * @param {number} number
 * @param {{ rate: number, channels: number, seconds: number } | null} sound
 * @param {AbortSignal} signal
 */
export function showSound(number, sound, signal) {
  if (!sound) return [h("p", { class: "empty" }, "The game has no sound for it.")];
  const { rate, channels, seconds } = sound;
  const src = address("assets/sound", { number, revision: project.revision });
  const audio = h("audio", { src, onended: () => play.set(false), onplaying: () => follow() });
  // Pausing before the sound has loaded rejects the promise, and is no failure.
  const play = playButton(false, signal, (isOn) => (isOn ? audio.play().catch(() => play.set(false)) : audio.pause()));
  const cursor = h("div", { class: "cursor", hidden: true });
  const follow = () => {
    cursor.hidden = audio.ended;
    cursor.style.left = `${(100 * audio.currentTime) / seconds}%`;
    if (!audio.paused) requestAnimationFrame(follow);
  };
  signal.addEventListener("abort", () => audio.pause());
  const facts = `${seconds.toFixed(2)} s · ${rate} Hz · ${channels === 1 ? "mono" : `${channels} channels`}`;
  return [
    h("div", { class: "stage waveform" }, h("img", { src: waveformAddress(number), alt: "Waveform" }), cursor, audio),
    h("div", { class: "bar" }, play.element, h("span", { class: "quiet figure" }, facts)),
  ];
}
