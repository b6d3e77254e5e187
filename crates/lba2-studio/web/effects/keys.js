// Shortcuts. Each belongs to a control, which names its key as assistive technology expects.

import { isTyping } from "../core/dom.js";

/**
 * @template {HTMLElement} E
 * @param {string} key
 * @param {E} control
 */
export function withKey(key, control) {
  control.setAttribute("aria-keyshortcuts", key);
  control.title = `${control.title || control.getAttribute("aria-label") || control.textContent} (${key})`;
  return control;
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function listenForKeys(root, signal) {
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    const isOnSlider = target instanceof HTMLInputElement && target.type === "range";
    const isPress = key === " " && target instanceof HTMLButtonElement;
    if (event.ctrlKey || event.metaKey || event.altKey || isPress || (isTyping(event) && !isOnSlider)) return;
    const control = root.querySelector(`[aria-keyshortcuts="${CSS.escape(key === " " ? "Space" : key.toUpperCase())}"]`);
    if (!(control instanceof HTMLElement)) return;
    event.preventDefault();
    if (control instanceof HTMLInputElement) control.select();
    else control.click();
  }, { signal });
}
