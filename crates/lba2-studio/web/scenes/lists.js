// The project's scenes, and the things in the one that is being played.

import { icon } from "../core/controls.js";
import { fill, h, withArrows } from "../core/dom.js";
import { link } from "../core/links.js";
import { whenNew } from "./session.js";

/** @typedef {{ number: number, name: string | null, path: string | null, failed: boolean }} Listed */

let query = "";

/** @param {Listed} scene */
export function titleOf({ number, name }) {
  return name ?? `Scene ${number}`;
}

/**
 * Makes a list a single stop for Tab, at its current row.
 * @param {HTMLElement} list
 * @param {(at: number) => boolean} isCurrent
 */
function markCurrent(list, isCurrent) {
  const rows = [...list.querySelectorAll("a, button")];
  const current = rows.find((_, at) => isCurrent(at));
  const stop = current ?? rows[0];
  for (const row of rows) Object.assign(row, { ariaCurrent: String(row === current), tabIndex: row === stop ? 0 : -1 });
  requestAnimationFrame(() => current?.scrollIntoView({ block: "nearest" }));
}

/** @param {number} current */
export function sceneList(current) {
  /** @type {Listed[]} */
  let scenes = [];
  const list = withArrows(h("nav", { class: "list grow scroll", "aria-label": "Scenes" }));
  const draw = () => {
    const wanted = query.trim().toLowerCase();
    const found = scenes.filter((scene) => `${scene.number} ${titleOf(scene)}`.toLowerCase().includes(wanted));
    fill(list, found.length === 0 && h("p", { class: "quiet" }, "No scene matches."), ...found.map((scene) =>
      h("a", { href: link("scenes", scene.number), class: scene.failed && "error", title: scene.failed && "It has errors" },
        h("span", { class: "number figure" }, scene.number), h("span", { class: "grow clip" }, titleOf(scene)),
        scene.failed ? icon("findings") : !scene.path && h("span", { class: "quiet" }, "base"))));
    markCurrent(list, (at) => found[at].number === current);
  };
  /** @type {HTMLInputElement} */
  const search = h("input", {
    type: "search", class: "grow", placeholder: "Search scenes", "aria-label": "Search scenes", value: query,
    oninput: () => {
      query = search.value;
      draw();
    },
    onkeydown: ({ key }) => key === "Enter" && list.querySelector("a")?.click(),
  });
  const show = whenNew((/** @type {Listed[]} */ all) => {
    scenes = all;
    draw();
  });
  return { show, element: h("section", { class: "panel" }, h("div", { class: "bar" }, search), list) };
}

/**
 * @param {import("./session.js").Session} session
 * @param {AbortSignal} signal
 */
export function thingList(session, signal) {
  const list = withArrows(h("div", { class: "list things grow scroll", role: "group", "aria-label": "In this scene" }));
  const lay = whenNew((/** @type {import("./session.js").About["things"]} */ things) => fill(list, ...things.map(([id, name]) =>
    h("button", { class: id[0], onclick: () => session.pick(id) },
      h("span", { class: "grow clip" }, name), h("span", { class: "quiet" }, id[0])))));
  const mark = whenNew((/** @type {[number, unknown]} */ [current]) => markCurrent(list, (at) => at === current));
  session.watch(({ things, picked }) => {
    lay(things);
    mark([things.findIndex(([id]) => String(id) === String(picked?.id)), things]);
  }, signal);
  return h("section", { class: "panel" }, h("div", { class: "bar" }, h("h3", {}, "In this scene")), list);
}
