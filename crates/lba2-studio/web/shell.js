// The frame of the page: which view shows, undo, and what concerns the whole project.

import { view as assets } from "./assets/view.js";
import { post } from "./core/api.js";
import { icon, iconButton, notices, notify, showDialogue } from "./core/controls.js";
import { fill, h, isTyping } from "./core/dom.js";
import { go, here, link } from "./core/links.js";
import { onChange, project } from "./core/project.js";
import { view as effects } from "./effects/view.js";
import { view as file } from "./file/view.js";
import { view as findings } from "./findings/view.js";
import { view as scenes } from "./scenes/view.js";

/**
 * @typedef {object} View
 * @property {(parts: string[], signal: AbortSignal) => Element | Promise<Element>} show
 *   Builds it for the rest of the address. The signal is aborted when the address changes.
 * @property {[keys: string, meaning: string][]} keys Its shortcuts.
 * @property {Element} [badge] It goes beside its name.
 * @property {Element} [action] It goes in the header, whichever view shows.
 */

/** @type {[name: "effects" | "scenes" | "assets" | "findings", title: string, view: View][]} */
const TABS = [["effects", "Effects", effects], ["scenes", "Scenes", scenes], ["assets", "Assets", assets], ["findings", "Findings", findings]];
/** @type {View["keys"]} */
const KEYS = [
  ["Alt+1 … 4", "Go to a view"],
  ["Ctrl+Z", "Undo"],
  ["Ctrl+Shift+Z", "Redo"],
  ["Ctrl+B", "Build"],
  ["Esc, Tab", "Leave the text editor"],
  ["?", "Show these keys"],
];

const title = h("h1", { class: "clip" });
const tabs = TABS.map(([name, words, { badge }]) => h("a", { href: link(name) }, icon(name), words, badge));
const undo = iconButton("undo", "Undo", () => travel("undo"));
const redo = iconButton("redo", "Redo", () => travel("redo"));
const banner = h("div");
const main = h("main");
let visit = new AbortController();
let current = effects;

async function navigate() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [name = "effects", ...parts] = here();
  const at = TABS.findIndex(([known]) => known === name);
  current = name === "file" ? file : (TABS[at]?.[2] ?? effects);
  tabs.forEach((tab, index) => tab.setAttribute("aria-current", String(index === at)));
  tabs[at]?.setAttribute("href", link(name, ...parts));
  const focused = main.querySelector("a:focus")?.getAttribute("href");
  const shown = await Promise.resolve().then(() => current.show(parts, signal)).catch((error) => h("div", { class: "empty" }, error.message));
  if (signal.aborted) return;
  if (main.firstChild !== shown) fill(main, shown);
  [...main.querySelectorAll("a")].find((anchor) => anchor.getAttribute("href") === focused)?.focus();
}

/** @param {"undo" | "redo"} direction */
async function travel(direction) {
  const label = project[direction];
  if (!label) return;
  await post(direction);
  if (!(document.activeElement instanceof HTMLTextAreaElement)) notify(`${direction === "undo" ? "Undid" : "Redid"} ${label}`);
}

function showStatus() {
  document.title = `${project.title} — lba2kit studio`;
  Object.assign(title, { textContent: project.mode === "starter" ? "Starter" : project.title, title: project.place });
  Object.assign(undo, { disabled: !project.undo, title: `Undo ${project.undo ?? ""}` });
  Object.assign(redo, { disabled: !project.redo, title: `Redo ${project.redo ?? ""}` });
  const { trouble, mode, place } = project;
  /** @type {(severity: string, words: string, action?: Element) => Element} */
  const line = (severity, words, action) => h("div", { class: `banner ${severity}` }, icon("info"), h("span", { class: "grow" }, words), action);
  const copy = h("button", { class: "primary", onclick: () => post("starter").then(() => location.reload()) }, "Make it my project");
  fill(banner,
    trouble && line("error", trouble),
    mode === "game" && line("note", "This is a game, so it is read-only. To edit it, make a project with lba2kit unpack."),
    mode === "starter" && line("note", `This is the starter. Look around, or have a copy to edit in ${place}.`, copy));
}

function showKeys() {
  const rows = (/** @type {View["keys"]} */ keys) => keys.flatMap(([key, meaning]) => [h("kbd", {}, key), h("span", {}, meaning)]);
  showDialogue("Keys", h("div", { class: "shortcuts" },
    current.keys.length > 0 && h("h3", {}, "In this view"), ...rows(current.keys), h("h3", {}, "Everywhere"), ...rows(KEYS)));
}

/** @param {KeyboardEvent} event */
function press(event) {
  const [key, isCommand] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  const isInField = event.target instanceof HTMLInputElement && ["text", "search"].includes(event.target.type);
  const tab = event.altKey && !event.ctrlKey && /^Digit[1-4]$/.test(event.code) && tabs[Number(event.code.at(-1)) - 1];
  if (tab) location.hash = tab.hash;
  else if (isCommand && !isInField && (key === "z" || key === "y")) travel(key === "y" || event.shiftKey ? "redo" : "undo");
  else if (isCommand && key === "s") notify("Every edit is saved as you make it.");
  else if (key === "?" && !isTyping(event)) showKeys();
  else return;
  event.preventDefault();
}

fill(document.body,
  h("header", {},
    h("img", { src: "/icon.svg", alt: "lba2kit studio", width: 22, height: 22 }), title, h("nav", { "aria-label": "Views" }, ...tabs),
    undo, redo, iconButton("keyboard", "Keys", showKeys), ...TABS.map(([, , { action }]) => action)),
  banner, main, notices);
addEventListener("hashchange", navigate);
addEventListener("keydown", press);
addEventListener("unhandledrejection", ({ reason }) => notify(reason?.message ?? String(reason), "error"));
onChange(showStatus);
showStatus();
if (here().length > 0) navigate();
else go("effects");
