// Playing a scene, with its script beside it.

import { coalesced, get } from "../core/api.js";
import { icon } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { link } from "../core/links.js";
import { isEditable, onChange } from "../core/project.js";
import { askStart, saveCase } from "./cases.js";
import { inspector } from "./inspector.js";
import { KEYS, legend, listen } from "./keyboard.js";
import { sceneList, thingList, titleOf } from "./lists.js";
import { screen } from "./screen.js";
import { Script } from "./script.js";
import { Session, whenNew } from "./session.js";
import { Tape } from "./tape.js";
import { log, timeline, toggle } from "./timeline.js";

/** @typedef {import("./lists.js").Listed} Listed */

/** @type {Map<number, Session>} A play is still there when its scene is opened again. */
const sessions = new Map();

/** @type {import("../shell.js").View} */
export const view = {
  keys: KEYS,
  async show([wanted], signal) {
    const element = h("div", { class: "view scenes" });
    /** @type {((scenes: Listed[]) => void) | undefined} */
    let update;
    const load = coalesced(async () => {
      /** @type {Listed[]} */
      const scenes = await get("scenes");
      const first = wanted ? scenes.find(({ number }) => String(number) === wanted) : scenes[0];
      if (signal.aborted) return;
      if (first) update ??= open(element, first, signal);
      if (update) update(scenes);
      else fill(element, nothing(scenes.length > 0 ? wanted : null));
    });
    onChange(load, signal);
    await load();
    return element;
  },
};

/** @param {string | null} missing */
function nothing(missing) {
  const advice = isEditable()
    ? h("p", {}, "Add a file such as ", h("kbd", {}, "scenes/000.scene"), ", and it can be played here.")
    : h("p", {}, "A game keeps them in ", h("kbd", {}, "SCENE.HQR"), ".");
  return h("section", { class: "panel nothing" }, h("div", { class: "empty" }, icon("scenes"),
    h("h2", {}, missing ? `There is no scene ${missing}` : "There are no scenes"),
    missing ? h("a", { class: "link", href: link("scenes") }, "Show the scenes") : advice));
}

/**
 * Fills `element`, and gives what to call when the project has changed.
 * @param {Element} element
 * @param {Listed} first
 * @param {AbortSignal} signal
 */
function open(element, first, signal) {
  const session = sessions.get(first.number) ?? new Session(new Tape(first.number));
  sessions.set(first.number, session);
  session.drag = null;
  signal.addEventListener("abort", () => session.isPlaying && session.pause());
  listen(session, signal);

  let scenes = [first];
  const [script, list] = [new Script(session, first.path, signal), sceneList(first.number)];
  const stage = screen(session, script, signal);
  const title = h("h2", { class: "grow clip" }, titleOf(first));
  const name = whenNew((/** @type {string} */ text) => (title.textContent = text));
  session.watch(({ scene }) => name(titleOf(scenes.find(({ number }) => number === scene) ?? first)), signal);
  const bar = h("div", { class: "bar" }, title,
    h("div", { class: "layers", role: "group", "aria-label": "Overlays" },
      toggle(session, "zones", "Show the zones", "Zones"), toggle(session, "points", "Show the points", "Points"),
      toggle(session, "boxes", "Show the actors' boxes", "Boxes"),
      toggle(session, "tracks", "Show the ways of Tracks", "Tracks")),
    isEditable() && toggle(session, "snap", "Move things to multiples of 256", "Snap"),
    h("button", { title: "The seed, the tick length and the game variables", onclick: () => askStart(session) }, "Start…"),
    h("button", { onclick: () => saveCase(session) }, icon("download"), "Save case"));
  const centre = h("section", { class: "panel", "aria-label": "Play" },
    bar, stage, timeline(session, signal), legend(session, signal), log(session, script, signal));
  // After a click the keys are for playing, not for the button that was clicked.
  for (const part of [bar, ...centre.querySelectorAll(".timeline")]) {
    part.addEventListener("click", (event) => event instanceof MouseEvent && event.detail > 0 && stage.focus());
  }
  fill(element,
    h("div", { class: "column lists" }, list.element, thingList(session, signal)), centre,
    h("div", { class: "column side" }, script.element, inspector(session, script, signal)));
  requestAnimationFrame(() => stage.focus());

  return (/** @type {Listed[]} */ all) => {
    list.show((scenes = all));
    // After an edit, the line at which play stopped may be another, or gone.
    session.stop = null;
    session.failed = all.filter(({ failed }) => failed).map(({ number }) => number);
    session.refresh();
  };
}
