// Browsing and searching assets, at `#/assets/KIND/KEY`. The view is built once, so a search lasts.

import { coalesced, get } from "../core/api.js";
import { iconButton } from "../core/controls.js";
import { fill, h, isTyping, withArrows } from "../core/dom.js";
import { link } from "../core/links.js";
import { onChange, project } from "../core/project.js";
import { showDetail } from "./detail.js";
import { KINDS } from "./kinds.js";
import { tile } from "./tiles.js";

/** @typedef {{ counts: Record<string, number>, page: number, pages: number, items: import("./kinds.js").Item[] }} Found */

/** @type {{ kind: string, key?: string, page?: number }} With no page, it is the one that has the key. */
let wanted = { kind: "sprite" };
/** The list and the asset that show, as strings to compare. */
const shown = { list: "", detail: "", page: 0 };
let preview = new AbortController();
/** Aborted while another view shows. */
let visit = AbortSignal.abort();

const search = h("input", {
  type: "search", class: "grow", placeholder: "Search by name, number or words", "aria-label": "Search assets", maxlength: 200,
  oninput: () => turnTo(0),
  onkeydown: ({ key }) => key === "Enter" && items.querySelector("a")?.focus(),
});
const shelves = Object.entries(KINDS).map(([kind, { group, many }]) => {
  const count = h("span", { class: "quiet figure" });
  return { kind, group, count, element: h("a", { href: link("assets", kind) }, h("span", { class: "grow" }, many), " ", count) };
});
const items = withArrows(h("nav", { "aria-label": "Results" }));
const results = h("div", { class: "grow scroll", tabindex: -1 }, items);
const position = h("span", { class: "grow quiet figure", role: "status" });
const previous = iconButton("back", "Previous page", () => turnTo(shown.page - 1));
const next = iconButton("forward", "Next page", () => turnTo(shown.page + 1));
const detail = h("section", { class: "panel detail", "aria-label": "Chosen asset" });
const groups = [...Map.groupBy(shelves, ({ group }) => group)];
const element = h("div", { class: "view assets" },
  withArrows(h("nav", { class: "panel list scroll", "aria-label": "Kinds of asset" },
    ...groups.flatMap(([group, members]) => [h("h3", {}, group), ...members.map((shelf) => shelf.element)]))),
  h("section", { class: "panel" },
    h("div", { class: "bar" }, search), results, h("div", { class: "bar" }, position, previous, next)),
  detail);

const update = coalesced(async () => {
  const [{ kind, key, page }, words] = [wanted, search.value];
  /** @type {Found} */
  const found = await get("assets", { kind, key, page, words });
  if (visit.aborted || kind !== wanted.kind) return;
  showList(kind, words, found);
  const chosen = key ?? found.items[0]?.key;
  for (const anchor of items.querySelectorAll("a")) anchor.ariaCurrent = String(anchor.hash === link("assets", kind, chosen));
  items.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  await choose(kind, chosen);
});

/** @param {number} page */
function turnTo(page) {
  wanted.page = page;
  update();
}

/**
 * @param {string} kind
 * @param {string} words
 * @param {Found} found
 */
function showList(kind, words, { counts, page, pages, items: listed }) {
  for (const shelf of shelves) {
    shelf.count.textContent = counts[shelf.kind].toLocaleString("en");
    shelf.element.ariaCurrent = String(shelf.kind === kind);
  }
  const total = `${counts[kind].toLocaleString("en")} ${words.trim() ? "found" : "in all"}`;
  position.textContent = pages > 1 ? `${total} · page ${page + 1} of ${pages}` : total;
  [previous.disabled, next.disabled, shown.page] = [page === 0, page + 1 === pages, page];
  const list = JSON.stringify([kind, words, page, project.revision]);
  if (list === shown.list) return;
  shown.list = list;
  element.classList.toggle("wordy", kind === "text");
  items.className = listed.length === 0 ? "empty" : kind === "text" ? "list lines" : "tiles";
  const { many } = KINDS[kind];
  const whyEmpty = words.trim() ? `Nothing in ${many} matches “${words}”.` : `This game has no ${many.toLowerCase()}.`;
  fill(items, ...listed.map((item) => tile(kind, item)), listed.length === 0 && whyEmpty);
  results.scrollTop = 0;
}

/**
 * @param {string} kind
 * @param {string | undefined} key
 */
async function choose(kind, key) {
  const chosen = JSON.stringify([kind, key, project.revision]);
  if (chosen === shown.detail && !preview.signal.aborted) return;
  shown.detail = chosen;
  preview.abort();
  const { signal } = (preview = new AbortController());
  const saying = (/** @type {string} */ words) => [h("p", { class: "empty" }, words)];
  const parts = key === undefined
    ? saying("Nothing is chosen.")
    : await showDetail(kind, key, signal).catch(({ message }) => saying(message));
  if (!signal.aborted) fill(detail, ...parts);
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (isTyping(event) || event.ctrlKey || event.metaKey) return;
  if (event.key === "/") search.select();
  else if (event.key === "[") previous.click();
  else if (event.key === "]") next.click();
  else if (event.key === "d") /** @type {HTMLElement | null} */ (detail.querySelector("canvas, button, a"))?.focus();
  else return;
  event.preventDefault();
}

/** @type {import("../shell.js").View} */
export const view = {
  keys: [
    ["/", "Search; Enter then goes to the results"],
    ["Arrows, Enter", "Move in a list, and choose"],
    ["[ ]", "Previous and next page"],
    ["D", "Go to the chosen asset"],
    ["Space", "Play or pause"],
    ["Arrows, Home", "Turn the body that has the focus, and turn it back"],
  ],
  show([kind = "sprite", key], signal) {
    if (!Object.hasOwn(KINDS, kind)) throw new Error(`“${kind}” is not a kind of asset.`);
    [wanted, visit] = [{ kind, key }, signal];
    addEventListener("keydown", press, { signal });
    signal.addEventListener("abort", () => preview.abort());
    onChange(update, signal);
    update();
    return element;
  },
};
