// Everything that `check` finds, in one list. The view is built once, so its filters last.

import { coalesced, get } from "../core/api.js";
import { icon } from "../core/controls.js";
import { fill, h, isTyping, withArrows } from "../core/dom.js";
import { badge, onPause } from "./badge.js";
import { action } from "./build.js";
import { counted, showFinding } from "./rows.js";

const BATCH = 200;

/** @type {import("./rows.js").Finding[] | null} */
let all = null;
let limit = BATCH;
/** @type {Set<string>} */
const leftOut = new Set();

const search = h("input", {
  type: "search", placeholder: "Filter by words, rule or file", "aria-label": "Filter findings",
  oninput: () => showFirst(BATCH),
  onkeydown: ({ key }) => key === "Enter" && list.querySelector("a")?.focus(),
});
const filters = ["error", "warning", "note"].map((severity) => {
  const onclick = () => {
    if (!leftOut.delete(severity)) leftOut.add(severity);
    showFirst(BATCH);
  };
  return { severity, button: h("button", { class: `filter ${severity}`, onclick }) };
});
const tally = h("span", { class: "grow quiet figure", role: "status" });
const list = withArrows(h("div", { class: "grow scroll", tabindex: -1 }));
const element = h("div", { class: "view findings" }, h("section", { class: "panel", "aria-label": "Findings" },
  h("div", { class: "bar" }, ...filters.map(({ button }) => button), tally, search), list));

const load = coalesced(async () => {
  all = await get("findings");
  showFirst(limit);
});

/** @param {number} count */
function showFirst(count) {
  limit = count;
  for (const { severity, button } of filters) {
    button.ariaPressed = String(!leftOut.has(severity));
    button.textContent = counted(all?.filter((it) => it.severity === severity).length ?? 0, severity);
  }
  const words = search.value.toLowerCase().split(/\s+/);
  const matching = (all ?? []).filter(({ severity, rule, message, location, outcome, help }) => {
    const text = [rule, message, location, outcome, help].join(" ").toLowerCase();
    return !leftOut.has(severity) && words.every((word) => text.includes(word));
  });
  tally.textContent = all && matching.length < all.length ? `${matching.length} of ${all.length} shown` : "";
  const more = () => {
    showFirst(count + BATCH);
    list.children[count]?.querySelector("a")?.focus();
  };
  fill(list, ...matching.slice(0, count).map(showFinding),
    matching.length > count && h("p", { class: "padded" }, h("button", { onclick: more }, "Show more")),
    matching.length === 0 && h("div", { class: "empty" }, ...whyEmpty()));
}

function whyEmpty() {
  if (!all) return ["Checking…"];
  return all.length > 0 ? ["No finding matches."] : [icon("check"), h("h2", {}, "Nothing to mend"), "Every check passes."];
}

/** @type {import("../shell.js").View} */
export const view = {
  badge,
  action,
  keys: [["/", "Filter; Enter then goes to the list"], ["Arrows, Enter", "Move in the list, and go to a place"]],
  show(_, signal) {
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || isTyping(event)) return;
      event.preventDefault();
      search.select();
    }, { signal });
    onPause(load, signal);
    showFirst(BATCH);
    load();
    return element;
  },
};
