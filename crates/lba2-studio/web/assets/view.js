import { h } from "../core/dom.js";

/** @type {import("../shell.js").View} */
export const view = {
  keys: [],
  show(parts, signal) {
    return h("div", { class: "empty" }, parts.join("/"), String(signal.aborted));
  },
};
