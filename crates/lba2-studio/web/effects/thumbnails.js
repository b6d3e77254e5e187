// Moving thumbnails. They are made one at a time, only for what is in sight, and never during an edit.

import { coalesced, read } from "../core/api.js";
import { cards, showcaseOf } from "./cards.js";

const QUIET_MS = 150;

/** @type {Set<HTMLAnchorElement>} */
const inSight = new Set();
/** @type {WeakMap<Element, string>} The stamp of what each tile shows. */
const shown = new WeakMap();
let quietAt = 0;

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    inSight[isIntersecting ? "add" : "delete"](/** @type {HTMLAnchorElement} */ (target));
  }
  updateThumbnails();
});

/** @param {HTMLAnchorElement} tile A link to an effect, with an `img` in it. */
export function giveThumbnail(tile) {
  observer.observe(tile);
}

/** @param {HTMLAnchorElement} tile */
export function dropThumbnail(tile) {
  observer.unobserve(tile);
  inSight.delete(tile);
  URL.revokeObjectURL(tile.querySelector("img")?.src ?? "");
}

/** Keeps the server free for a moment. */
export function holdThumbnails() {
  quietAt = performance.now() + QUIET_MS;
}

export const updateThumbnails = coalesced(async () => {
  for (const tile of inSight) {
    while (performance.now() < quietAt) await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
    const [card, image] = [cards.get(tile.hash), tile.querySelector("img")];
    if (!card || !image || card.failed) continue;
    const { kind, number, stamp } = showcaseOf(card);
    if (shown.get(tile) === stamp) continue;
    shown.set(tile, stamp);
    const gif = await read("effects/thumbnail", { kind, number }).then((response) => response.blob(), () => null);
    tile.classList.toggle("unshowable", !gif);
    if (!gif) continue;
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(gif);
  }
});
