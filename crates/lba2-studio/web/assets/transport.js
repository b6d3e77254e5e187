// The button that plays and pauses whatever is shown.

import { icon } from "../core/controls.js";
import { fill, h, isTyping } from "../core/dom.js";

/**
 * Space works it too, until `signal` is aborted.
 * @param {boolean} isOn
 * @param {AbortSignal} signal
 * @param {(isOn: boolean) => unknown} [onToggle]
 */
export function playButton(isOn, signal, onToggle) {
  /** @param {boolean} value */
  const set = (value) => {
    isOn = value;
    fill(element, icon(isOn ? "pause" : "play"));
    element.title = element.ariaLabel = isOn ? "Pause" : "Play";
  };
  const toggle = () => {
    set(!isOn);
    onToggle?.(isOn);
  };
  const element = h("button", { onclick: toggle });
  addEventListener("keydown", (event) => {
    if (event.key !== " " || isTyping(event) || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    toggle();
  }, { signal });
  set(isOn);
  return { element, set, isOn: () => isOn };
}
