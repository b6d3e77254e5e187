// How an asset appears in a list.

import { address } from "../core/api.js";
import { icon } from "../core/controls.js";
import { h } from "../core/dom.js";
import { link } from "../core/links.js";
import { project } from "../core/project.js";
import { FIRST_ANGLES } from "./body.js";
import { KINDS, bankTitle } from "./kinds.js";
import { waveformAddress } from "./sound.js";
import { spriteAddress, zoomedToFit } from "./sprite.js";

/** @typedef {import("./kinds.js").Item} Item */

const PORTRAIT_SIDE = 192;
const SPRITE_SIDE = 84;

/**
 * @param {string} kind
 * @param {Item} item
 */
export function tile(kind, item) {
  const { key, number, name, failed, bank, words } = item;
  const attributes = { href: link("assets", kind, key), title: name, class: failed && "error" };
  const label = [h("span", { class: "figure quiet" }, number), " ", name && h("span", { class: "clip" }, name)];
  if (bank === null) {
    return h("a", attributes, h("span", { class: "thumbnail" }, thumbnail(kind, item)), h("span", { class: "row" }, ...label));
  }
  return h("a", attributes,
    h("span", { class: "quiet" }, bankTitle(bank)), " ", label[0], " ", h("span", { class: "clip" }, words[0]),
    name && h("span", { class: "quiet mono clip" }, name));
}

/**
 * @param {string} kind
 * @param {Item} item
 */
function thumbnail(kind, { number, frames, character }) {
  if (kind === "sample") return lazyImage(waveformAddress(number));
  if (frames) return zoomedToFit(lazyImage(spriteAddress("frame", frames[0])), SPRITE_SIDE);
  if (KINDS[kind].group === "Sprites") return zoomedToFit(lazyImage(spriteAddress(kind, number)), SPRITE_SIDE);
  const body = ["body", "character"].includes(kind) ? number : character;
  return body === null ? icon("assets") : lazyImage(address("assets/portrait", {
    number: body, fixed: kind === "body", animation: kind === "animation" ? number : undefined,
    ...FIRST_ANGLES, width: PORTRAIT_SIDE, height: PORTRAIT_SIDE, revision: project.revision,
  }));
}

/** @param {string} src */
function lazyImage(src) {
  return h("img", { loading: "lazy", src, alt: "", onerror: ({ target }) => target.replaceWith(icon("close")) });
}
