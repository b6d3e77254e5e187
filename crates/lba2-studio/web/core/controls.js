// Icons, buttons, notices and questions.

import { h, svg } from "./dom.js";

/** Outlines on a grid of 16. */
const ICONS = {
  effects: "M8 1.5l1.6 4.9 4.9 1.6-4.9 1.6L8 14.5 6.4 9.6 1.5 8l4.9-1.6z",
  scenes: "M8 1.5l6 3.2v6.6l-6 3.2-6-3.2V4.7zM2 4.7 8 8l6-3.3M8 8v6.5",
  assets: "M2 2h5v5H2zM9 2h5v5H9zM2 9h5v5H2zM9 9h5v5H9z",
  findings: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
  info: "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM8 7.5V11M8 5v.1",
  undo: "M5.5 2.5 2.5 5.5l3 3M2.5 5.5H10a3.75 3.75 0 0 1 0 7.5H6",
  redo: "M10.5 2.5l3 3-3 3M13.5 5.5H6A3.75 3.75 0 0 0 6 13h4",
  keyboard: "M1.5 4h13v8h-13zM4.5 6.8h.1M8 6.8h.1M11.5 6.8h.1M5 9.5h6",
  play: "M4.5 2.5v11L13 8z",
  pause: "M5 3v10M11 3v10",
  back: "M12 3v10L5.5 8zM3.5 3v10",
  forward: "M4 3v10l6.5-5zM12.5 3v10",
  restart: "M2.5 8a5.5 5.5 0 1 0 1.8-4.1L2.5 5.5M2.5 2v3.5H6",
  loop: "M11 1.5 13.5 4 11 6.5M13.5 4H5a2.5 2.5 0 0 0-2.5 2.5V8M5 14.5 2.5 12 5 9.5M2.5 12H11a2.5 2.5 0 0 0 2.5-2.5V8",
  cone: "M8 14 2.5 4M8 14l5.5-10M2.5 4a5.5 2 0 1 0 11 0 5.5 2 0 1 0-11 0",
  sound: "M2 6v4h2.5L8 13V3L4.5 6zM10.5 5.8a3 3 0 0 1 0 4.4M12.3 3.8a5.8 5.8 0 0 1 0 8.4",
  add: "M8 3v10M3 8h10",
  copy: "M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3",
  rename: "M2.5 13.5l.7-3 8-8 2.3 2.3-8 8z",
  remove: "M2.5 4h11M6 4V2h4v2M4 4l.6 10h6.8L12 4",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
  fit: "M2 5.5V2h3.5M10.5 2H14v3.5M14 10.5V14h-3.5M5.5 14H2v-3.5",
  check: "M2.5 8.5 6 12l7.5-8",
  close: "M3.5 3.5l9 9M12.5 3.5l-9 9",
};
/** @typedef {keyof typeof ICONS} IconName */

const NOTICE_MS = 5000;
export const notices = h("div", { class: "notices", role: "status" });

/** @param {IconName} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

/**
 * A button that shows only its icon.
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return h("button", { class: "bare", title: label, "aria-label": label, onclick: () => onclick() }, icon(name));
}

/**
 * @param {string} message
 * @param {"good" | "warning" | "error"} [severity]
 */
export function notify(message, severity = "good") {
  if (notices.lastChild?.textContent === message) return;
  const notice = notices.appendChild(h("p", { class: severity }, message));
  setTimeout(() => notice.remove(), severity === "good" ? NOTICE_MS : 2 * NOTICE_MS);
}

/**
 * Shows a dialogue until it is closed. `act` is tried on each confirmation, and its failure is shown there.
 * @param {string} title
 * @param {Node} body
 * @param {{ verb: string, act: () => Promise<unknown> }} [action]
 */
export function showDialogue(title, body, action) {
  const failure = h("p", { class: "banner error", role: "alert", hidden: true });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    action?.act().then(close, (error) => Object.assign(failure, { hidden: false, textContent: error.message }));
  };
  const close = () => dialogue.close();
  const buttons = h("div", { class: "row" },
    h("button", { type: "button", onclick: close }, action ? "Cancel" : "Close"),
    action && h("button", { class: "primary" }, action.verb));
  /** @type {HTMLDialogElement} */
  const dialogue = h("dialog", { "aria-label": title, onclose: () => dialogue.remove() },
    h("form", { onsubmit }, h("h2", {}, title), body, failure, buttons));
  document.body.appendChild(dialogue).showModal();
}

/**
 * @param {string} title
 * @param {string} verb
 * @param {string} suggestion
 * @param {(name: string) => Promise<unknown>} act
 */
export function askName(title, verb, suggestion, act) {
  const input = h("input", { value: suggestion, required: true, spellcheck: "false", "aria-label": "Name" });
  showDialogue(title, input, { verb, act: () => act(input.value.trim()) });
  input.select();
}
