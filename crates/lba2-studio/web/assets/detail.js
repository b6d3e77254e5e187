// The chosen asset: itself, its source, and what uses it.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { showBody } from "./body.js";
import { KINDS, bankTitle, linkToAsset, maybeLink, showPlace } from "./kinds.js";
import { showSound } from "./sound.js";
import { showClip, showSprite } from "./sprite.js";

/** @typedef {import("./kinds.js").Place} Place */
/** @typedef {{ user: string, by: string, asset: import("./kinds.js").Asset | null, place: Place | null }} Use */
/** @typedef {import("./kinds.js").Item & { sources: Place[], uses: Use[], about: any }} Detail */
/** @typedef {{ code: string, language: string, words: string | null, source: Place | null }} Translation */

/**
 * @param {string} kind
 * @param {string} key
 * @param {AbortSignal} signal
 */
export async function showDetail(kind, key, signal) {
  /** @type {Detail} */
  const detail = await get("assets/detail", { kind, key });
  if (signal.aborted) return [];
  const { number, name, bank, failed, sources, uses } = detail;
  const title = `${KINDS[kind].one} ${number}`;
  const subtitle = [name && title, bank && bankTitle(bank)].filter(Boolean).join(" · ");
  return [
    h("div", { class: "bar" }, h("h2", { class: "clip" }, name || title), h("span", { class: "quiet" }, subtitle)),
    failed && h("p", { class: "banner error" }, "Its source has errors.", maybeLink("See the findings", "#/findings")),
    h("div", { class: "grow scroll" },
      ...preview(kind, detail, signal),
      kind !== "text" && h("section", { "aria-label": "Source" }, h("h3", {}, "Source"),
        ...sources.map((place) => showPlace(place)),
        sources.length === 0 && h("p", { class: "quiet" }, "It has no source file: it comes from the game's archives.")),
      h("section", { "aria-label": "Used by" }, h("h3", {}, uses.length > 0 ? `Used by · ${uses.length}` : "Used by"),
        ...uses.map(showUse),
        uses.length === 0 && h("p", { class: "quiet" }, "No script or asset refers to it. The engine itself may."))),
  ];
}

/**
 * @param {string} kind
 * @param {Detail} detail
 * @param {AbortSignal} signal
 */
function preview(kind, { number, frames, about }, signal) {
  if (frames) return showClip(frames, signal);
  if (kind === "text") return [h("div", { class: "translations" }, ...about.map(showTranslation))];
  if (kind === "sample") return showSound(number, about, signal);
  return KINDS[kind].group === "Bodies" ? showBody(kind, number, about, signal) : showSprite(kind, number);
}

/** @param {Translation} translation */
function showTranslation({ code, language, words, source }) {
  return h("section", { "aria-label": language }, h("h3", {}, language),
    words === null ? h("p", { class: "quiet" }, "It lacks this line.") : h("p", { lang: code }, words),
    source && showPlace(source));
}

/** @param {Use} use */
function showUse({ user, by, asset, place }) {
  return h("div", { class: "use" },
    h("span", {}, maybeLink(user, asset ? linkToAsset(asset) : undefined), " ", h("span", { class: "quiet" }, by)),
    place && showPlace(place));
}
