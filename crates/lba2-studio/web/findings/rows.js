// How a finding reads.

import { showPlace } from "../assets/kinds.js";
import { icon } from "../core/controls.js";
import { h } from "../core/dom.js";

/** @typedef {import("../core/api.js").Finding & { asset: import("../assets/kinds.js").Asset | null }} Finding */

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Messages quote code between backticks.
 * @param {string} words
 */
function withCode(words) {
  return words.split(/`([^`]+)`/).map((piece, at) => (at % 2 === 1 ? h("code", { class: "mono" }, piece) : piece));
}

/** @param {Finding} finding */
export function showFinding(finding) {
  const { severity, rule, message, outcome, help, asset } = finding;
  /** @type {(title: string, words: string | null) => Element[]} */
  const entry = (title, words) => (words ? [h("dt", {}, title), h("dd", {}, ...withCode(words))] : []);
  return h("article", { class: `finding ${severity}` },
    h("span", { class: "severity row" }, icon(severity === "note" ? "info" : "findings"), severity),
    h("div", {}, h("p", {}, ...withCode(message)), showPlace(finding, asset), " ", h("span", { class: "rule mono" }, rule)),
    h("dl", {}, ...entry("In the engine", outcome), ...entry("To mend it", help)));
}
