// How effects are fired, filmed and played. It is kept from one effect to the next.

import { iconButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { withKey } from "./keys.js";

export const settings = { seed: 1, tickLength: 20, facing: 0, camera: "perspective", zoom: 1 };
export const switches = { play: !matchMedia("(prefers-reduced-motion)").matches, loop: true, sound: false, guides: true };

/** @type {[key: "seed" | "tickLength" | "facing" | "zoom", label: string, min: number, max: number, step: number][]} */
const NUMBERS = [
  ["seed", "Seed", 0, 2 ** 32 - 1, 1],
  ["tickLength", "Tick (ms)", 10, 1000, 1],
  ["facing", "Facing (°)", -360, 360, 1],
  ["zoom", "Zoom", 0.1, 16, 0.1],
];

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function labelled(label, control) {
  control.setAttribute("aria-label", label);
  return h("label", { class: control.localName }, h("span", {}, label), control);
}

/** @param {(key: string) => unknown} changed */
export function settingFields(changed) {
  const numbers = NUMBERS.map(([key, label, min, max, step]) => {
    const input = h("input", { type: "number", required: true, min, max, step, value: settings[key] });
    input.addEventListener("input", () => {
      if (!input.validity.valid) return;
      settings[key] = input.valueAsNumber;
      changed(key);
    });
    input.addEventListener("blur", () => (input.valueAsNumber = settings[key]));
    return labelled(label, input);
  });
  const camera = h("select", {},
    h("option", { value: "perspective" }, "Outdoors"), h("option", { value: "isometric" }, "Indoors"));
  camera.value = settings.camera;
  camera.addEventListener("change", () => {
    settings.camera = camera.value;
    changed("camera");
  });
  return [...numbers, labelled("Camera", camera)];
}

/**
 * @param {keyof typeof switches} name
 * @param {import("../core/controls.js").IconName} picture
 * @param {string} label
 * @param {() => unknown} changed
 */
export function switchButton(name, picture, label, changed) {
  const button = iconButton(picture, label, () => {
    button.ariaPressed = String((switches[name] = !switches[name]));
    changed();
  });
  button.ariaPressed = String(switches[name]);
  return withKey(name[0].toUpperCase(), button);
}
