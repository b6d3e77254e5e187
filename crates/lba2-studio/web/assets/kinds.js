// What can be browsed, and the addresses that lead to assets and to their sources.

import { h } from "../core/dom.js";
import { link, linkToText } from "../core/links.js";

/**
 * @typedef {object} Item
 * @property {string} key
 * @property {number} number
 * @property {string | null} name
 * @property {boolean} failed
 * @property {string | null} bank
 * @property {string[]} words
 * @property {[first: number, last: number] | null} frames
 * @property {number | null} character
 */
/** @typedef {{ location: string, mark: import("../core/api.js").Mark | null }} Place */
/** @typedef {[kind: string, number: number]} Asset */

/** @type {Record<string, { group: string, one: string, many: string }>} */
export const KINDS = {
  sprite: { group: "Sprites", one: "Effect sprite", many: "Effect sprites" },
  actor_sprite: { group: "Sprites", one: "Actor sprite", many: "Actor sprites" },
  frame: { group: "Sprites", one: "Frame", many: "Frames" },
  clip: { group: "Sprites", one: "Clip", many: "Clips" },
  entity: { group: "Bodies", one: "Entity", many: "Entities" },
  character: { group: "Bodies", one: "Character", many: "Characters" },
  animation: { group: "Bodies", one: "Animation", many: "Animations" },
  body: { group: "Bodies", one: "Fixed object", many: "Fixed objects" },
  text: { group: "Words and sounds", one: "Line", many: "Text" },
  sample: { group: "Words and sounds", one: "Sound", many: "Sounds" },
};

/** @type {Record<string, string>} */
const BANKS = { sys: "Menus", cre: "Credits", gam: "Inventory" };
const TEXT_FILE = /^[^,]+\.(toml|po|scene|imp)(?=$|, )/i;

/** @param {string} bank */
export function bankTitle(bank) {
  return BANKS[bank] ?? `Island ${Number(bank)}`;
}

/**
 * To the view that shows an asset, if one does.
 * @param {Asset} asset
 */
export function linkToAsset([kind, number]) {
  if (Object.hasOwn(KINDS, kind)) return link("assets", kind, number);
  if (["impact", "flow", "shape"].includes(kind)) return link("effects", kind, number);
  return kind === "scene" ? link("scenes", number) : undefined;
}

/**
 * Words that are a link if there is an address.
 * @param {string} words
 * @param {string | undefined} href
 * @param {string} [style] More classes.
 */
export function maybeLink(words, href, style = "") {
  return href ? h("a", { class: `link ${style}`, href }, words) : h("span", { class: `quiet ${style}` }, words);
}

/**
 * A place, as a link to its line, or else to its file or its asset.
 * @param {Place} place
 * @param {Asset | null} [asset]
 */
export function showPlace({ location, mark }, asset) {
  const file = location.match(TEXT_FILE)?.[0];
  const href = mark ? linkToText(mark) : file ? link("file", file) : asset ? linkToAsset(asset) : undefined;
  return maybeLink(location, href, "mono place");
}
