// Every effect as a tile, with a filter.

import { icon, iconButton } from "../core/controls.js";
import { fill, h, withArrows } from "../core/dom.js";
import { isEditable } from "../core/project.js";
import { askToCreate } from "./actions.js";
import { cards, linkTo, nameOf, onCards } from "./cards.js";
import { withKey } from "./keys.js";
import { dropThumbnail, giveThumbnail, updateThumbnails } from "./thumbnails.js";

/** @type {Map<string, HTMLAnchorElement>} By address. */
const tiles = new Map();

const filter = withKey("/", h("input", {
  type: "search", class: "grow", placeholder: "Filter by name or number", "aria-label": "Filter effects", oninput: sift,
  onkeydown: ({ key }) => key === "Enter" && [...tiles.values()].find((tile) => !tile.hidden)?.click(),
}));

const shelves = [["impact", "Impacts"], ["flow", "Flows"], ["shape", "Shapes"]].map(([kind, title]) => {
  const [grid, count] = [withArrows(h("div", { class: "tiles" })), h("span", { class: "grow figure" })];
  const add = iconButton("add", `New ${kind}`, () => askToCreate(kind));
  const element = h("section", { "aria-label": title }, h("div", { class: "row shelf" }, h("h3", {}, title), count, add), grid);
  return { kind, grid, count, add, element };
});

const nothing = h("p", { class: "empty", hidden: true });

export const gallery = h("div", { class: "panel gallery" },
  h("div", { class: "bar" }, filter),
  h("div", { class: "grow scroll" }, ...shelves.map(({ element }) => element), nothing));

/** @param {import("./cards.js").Item | undefined} item */
export function markCurrent(item) {
  const current = item && tiles.get(linkTo(item));
  for (const tile of tiles.values()) tile.setAttribute("aria-current", String(tile === current));
  current?.scrollIntoView({ block: "nearest" });
  for (const { kind, add } of shelves) {
    add.setAttribute("aria-keyshortcuts", kind === (item?.kind ?? "impact") ? "N" : "");
  }
}

/** @param {import("./cards.js").Item} item */
function newTile(item) {
  const tile = h("a", { class: "tile", href: linkTo(item) },
    h("span", { class: "thumbnail" }, h("img", { alt: "" }), icon("findings")),
    h("span", { class: "row" }, h("span", { class: "grow clip name" }), h("span", { class: "number figure" }, item.number)));
  giveThumbnail(tile);
  return tile;
}

function update() {
  for (const [address, tile] of tiles) {
    if (cards.has(address)) continue;
    dropThumbnail(tile);
    tiles.delete(address);
  }
  for (const { kind, grid, add } of shelves) {
    const wanted = [...cards].filter(([, card]) => card.kind === kind).map(([address, card]) => {
      const tile = tiles.get(address) ?? newTile(card);
      tiles.set(address, tile);
      tile.classList.toggle("failed", card.failed);
      const name = tile.getElementsByClassName("name")[0];
      if (name.textContent !== nameOf(card)) name.textContent = tile.title = nameOf(card);
      return tile;
    });
    if (wanted.length !== grid.children.length || wanted.some((tile, at) => tile !== grid.children[at])) fill(grid, ...wanted);
    add.hidden = !isEditable();
  }
  sift();
  updateThumbnails();
}

function sift() {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const [address, { kind, number, name }] of cards) {
    const tile = tiles.get(address);
    if (tile) tile.hidden = !words.every((word) => `${kind} ${number} ${name ?? ""}`.toLowerCase().includes(word));
  }
  for (const { grid, count } of shelves) {
    const [all, found] = [grid.children.length, grid.querySelectorAll(".tile:not([hidden])").length];
    count.textContent = found === all ? String(all) : `${found} of ${all}`;
  }
  nothing.hidden = [...tiles.values()].some((tile) => !tile.hidden);
  nothing.textContent = tiles.size > 0 ? "No effect matches." : "There are no effects.";
}

onCards(update);
