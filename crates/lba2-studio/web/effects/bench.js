// One effect: its title and actions, its preview, and the means to edit it.

import { post } from "../core/api.js";
import { icon } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { Editor } from "../core/editor.js";
import { isEditable } from "../core/project.js";
import { Source } from "../core/source.js";
import { askToCreate, askToRename, downloadGif } from "./actions.js";
import { findCard, linkTo, nameOf, onCards, refreshCards, usersOf } from "./cards.js";
import { emitterForm } from "./emitter.js";
import { withKey } from "./keys.js";
import { Preview } from "./preview.js";
import { shapeForm } from "./shape.js";

/** @typedef {import("./cards.js").Card} Card */
/**
 * What a form works on. With no source it can only show.
 * @typedef {{ card: Card, source: Source | null, preview: Preview, signal: AbortSignal }} Work
 */

/** @type {Record<string, [title: string, form: (work: Work) => HTMLElement] | undefined>} */
const FORMS = { flow: ["Emitter", emitterForm], shape: ["Drawing", shapeForm] };

/**
 * @param {Card} card
 * @param {AbortSignal} signal
 */
export async function benchFor(card, signal) {
  const source = card.path ? await Source.open(card.path, signal) : null;
  const preview = new Preview(card, signal);
  source?.addEventListener("saved", () => preview.edited(), { signal });
  const work = { card, source, preview, signal };
  return [heading(work), preview.element, h("div", { class: "panel side" }, ...preview.instruments, links(work)), editing(work)];
}

/** @param {Work} work */
function heading({ card, preview }) {
  /** @type {(name: import("../core/controls.js").IconName, words: string, act: () => unknown) => HTMLButtonElement} */
  const action = (name, words, act) => h("button", { onclick: () => act() }, icon(name), words);
  const gif = action("download", "Export GIF", () => {
    gif.disabled = true;
    return downloadGif(preview.take(), nameOf(card)).finally(() => (gif.disabled = false));
  });
  return h("div", { class: "panel head" }, h("div", { class: "bar" },
    h("h2", { class: "clip" }, nameOf(card)),
    h("span", { class: "grow clip quiet" }, card.name && `${card.kind} ${card.number}`),
    isEditable() && withKey("D", action("copy", "Duplicate", () => askToCreate(card.kind, card))),
    isEditable() && card.path && withKey("F2", action("rename", "Rename", () => askToRename(card))),
    gif));
}

/** @param {Work} work */
function links({ card, signal }) {
  const [isImpact, chips] = [card.kind === "impact", h("div", { class: "chips" })];
  let shown = "";
  const update = () => {
    const items = isImpact ? (findCard(card)?.parts ?? []) : usersOf(card);
    const wanted = JSON.stringify(items.map((item) => [linkTo(item), nameOf(item)]));
    if (wanted === shown || (isImpact && findCard(card)?.failed)) return;
    shown = wanted;
    fill(chips,
      ...items.map((item) =>
        h("a", { class: `chip ${item.kind}`, href: linkTo(item), title: `${item.kind} ${item.number}` }, nameOf(item))),
      items.length === 0 && h("span", { class: "quiet" }, isImpact ? "No flow or shape" : "No impact"));
  };
  onCards(update, signal);
  update();
  return h("section", { class: "links" }, h("h3", {}, isImpact ? "Uses" : "Used by"), chips);
}

/** @param {Work} work */
function editing(work) {
  const { card: { kind, number, path }, source, signal } = work;
  const [title, makeForm] = FORMS[kind] ?? ["Script"];
  const form = makeForm?.(work);
  const text = source && new Editor(source, signal).element;
  const adopt = () => post("file/adopt", { kind, number }).then(refreshCards);
  const inherited = !source && h("div", { class: "banner note" }, icon("info"),
    h("span", { class: "grow" }, `This ${kind} comes from the base game.`),
    isEditable() && h("button", { class: "primary", onclick: adopt }, "Edit a copy"));
  const bar = h("div", { class: "bar" }, h("h3", {}, title), h("span", { class: "grow clip mono path", title: path }, path));
  if (form && text) {
    const count = h("span", { class: "badge" });
    const toggle = withKey("T", h("button", { onclick: () => showText(text.hidden) }, "Text", count));
    const showText = (/** @type {boolean} */ isWanted) => {
      [form.hidden, text.hidden] = [isWanted, !isWanted];
      toggle.setAttribute("aria-pressed", String(isWanted));
    };
    const report = () => {
      const { findings } = source;
      const severity = findings.some((finding) => finding.severity === "error") ? "error" : "warning";
      Object.assign(count, { hidden: findings.length === 0, textContent: findings.length, className: `badge ${severity}` });
    };
    source.addEventListener("state", report, { signal });
    report();
    showText(work.card.failed);
    bar.append(toggle);
  }
  return h("section", { class: "panel edit", "aria-keyshortcuts": "E" }, bar, inherited, form, text);
}
