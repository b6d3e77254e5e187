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
    else if (control instanceof HTMLButtonElement) control.click();
    else focusWithin(control);
  }, { signal });
}

/** @param {Element | null} panel */
export function focusWithin(panel) {
  const shown = (/** @type {string} */ selector) =>
    /** @type {HTMLElement[]} */ ([...(panel?.querySelectorAll(selector) ?? [])]).find((control) => control.checkVisibility());
  (shown("input:enabled, textarea, .board") ?? shown("button"))?.focus();
}
