// The picture, and what is said and heard in it.

import { address, paint } from "../core/api.js";
import { icon } from "../core/controls.js";
import { fill, h, withArrows } from "../core/dom.js";
import { overlay } from "./overlay.js";
import { options, whenNew } from "./session.js";

/** @typedef {import("./session.js").About} About */

/** @type {Record<string, string | undefined>} */
const ENDINGS = { game_over: "Game over.", the_end: "The story is over." };

/**
 * @param {import("./session.js").Session} session
 * @param {import("./script.js").Script} script
 * @param {AbortSignal} signal
 */
export function screen(session, script, signal) {
  const canvas = h("canvas", { class: "pixels", width: 640, height: 480 });
  const words = h("div", { class: "words", "aria-live": "polite" });
  const banner = h("div", { class: "halt", role: "alert" });
  const element = h("div", { class: "stage", tabindex: 0, role: "application", "aria-label": "The game" },
    h("div", { class: "frame" }, canvas, overlay(session, script, signal), words), banner);

  /** @param {import("./session.js").Speech} speech */
  const subtitle = ({ speaker, words }) => h("p", {}, h("b", {}, speaker), words);
  /** @param {number} choice */
  const answer = (choice) => {
    element.focus();
    session.answer(choice);
  };
  const speak = whenNew((/** @type {Pick<About, "speeches" | "question">} */ { speeches, question }) => {
    const choices = question?.choices.map(([id, text]) => h("button", { onclick: () => answer(id) }, text)) ?? [];
    fill(words, ...speeches.map(subtitle), question && withArrows(
      h("div", { class: "question", role: "group", "aria-label": "Answers" }, subtitle(question), ...choices)));
    if (document.activeElement === element) choices[0]?.focus();
  });

  const warn = whenNew((/** @type {Notice | null} */ notice) => {
    const source = notice?.source;
    fill(banner, notice && h("div", { class: `banner ${notice.severity}` },
      icon(notice.severity === "note" ? "info" : "findings"), h("span", { class: "grow" }, notice.text),
      source && h("button", { onclick: () => script.select(source) }, `Line ${source.line}`)));
  });

  session.addEventListener("change", () => warn(noticeOf(session)), { signal });
  session.watch(({ speeches, question, sounds }) => {
    if (session.image) paint(canvas, session.image);
    speak({ speeches, question });
    if (!options.sound) return;
    // A partial game lacks some sounds, and plays on without them.
    for (const number of new Set(sounds)) new Audio(address("assets/sound", { number })).play().catch(() => {});
  }, signal);
  return element;
}

/** @typedef {{ severity: string, text: string, source?: import("./session.js").Line | null }} Notice */

/**
 * @param {import("./session.js").Session} session
 * @returns {Notice | null}
 */
function noticeOf({ refusal, about, stop, failed, tape, isStale }) {
  if (refusal && failed.includes(tape.scene)) return { severity: "error", text: "The scene has errors. Mend them to play on." };
  if (refusal) return { severity: "error", text: `This cannot be played: ${refusal}` };
  if (isStale) return { severity: "warning", text: "The scene has errors, so this is the base's." };
  if (about?.failure) return { severity: "error", text: about.failure.message, source: about.failure.source };
  if (about?.undrawn) return { severity: "warning", text: `The picture is not whole: ${about.undrawn}` };
  if (about?.ending) return { severity: "note", text: `${ENDINGS[about.ending] ?? "The game was left."} Rewind to play on.` };
  return stop && { severity: "note", text: `${about?.picked?.name} met a breakpoint on tick ${about?.tick}.`, source: stop };
}
