// The project's impacts, flows and shapes.

import { coalesced, get } from "../core/api.js";
import { link } from "../core/links.js";

/** @typedef {{ kind: string, number: number }} Item */
/**
 * @typedef {object} Card
 * @property {string} kind
 * @property {number} number
 * @property {string | null} name
 * @property {string | null} path
 * @property {boolean} failed
 * @property {Item[]} parts The flows and shapes that it uses.
 * @property {number[]} dots The flows of which it makes dots.
 * @property {string} stamp It changes when its picture would.
 */

/** @type {Map<string, Card>} By address. */
export const cards = new Map();
const changes = new EventTarget();

export const refreshCards = coalesced(async () => {
  /** @type {Card[]} */
  const listed = await get("effects");
  cards.clear();
  for (const card of listed) cards.set(linkTo(card), card);
  changes.dispatchEvent(new Event("change"));
});

/**
 * @param {() => unknown} listener
 * @param {AbortSignal} [signal]
 */
export function onCards(listener, signal) {
  changes.addEventListener("change", () => listener(), { signal });
}

/** @param {Item} item */
export function linkTo({ kind, number }) {
  return link("effects", kind, number);
}

/** @param {Item} item */
export function findCard(item) {
  return cards.get(linkTo(item));
}

/** @param {Item} item */
export function nameOf(item) {
  return findCard(item)?.name ?? `${item.kind} ${item.number}`;
}

/**
 * The impacts that use a flow or a shape.
 * @param {Item} item
 */
export function usersOf({ kind, number }) {
  return [...cards.values()].filter(({ parts }) => parts.some((part) => part.kind === kind && part.number === number));
}

/**
 * What shows an effect best. A flow that only throws extras has no dots worth seeing, so that is an impact.
 * @param {Card} card
 */
export function showcaseOf(card) {
  const users = card.kind === "flow" ? usersOf(card) : [];
  return users.some(({ dots }) => dots.includes(card.number)) ? card : (users[0] ?? card);
}
