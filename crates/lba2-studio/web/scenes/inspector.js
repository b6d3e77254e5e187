// What is picked: its state, its place in the source, and the variables.

import { coalesced } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { newGesture } from "../core/source.js";
import { options, whenNew } from "./session.js";

/** @typedef {import("./session.js").About} About */

const CORNERS = { actor: ["Start"], point: ["At"], zone: ["From", "To"] };
/** What an arrow key adds in a field, without and with snapping. */
const [FINE, COARSE] = [64, 256];

/**
 * @param {import("./session.js").Session} session
 * @param {import("./script.js").Script} script
 * @param {AbortSignal} signal
 */
export function inspector(session, script, signal) {
  const [title, sort] = [h("h2", { class: "clip" }, "Inspector"), h("span", { class: "grow quiet" })];
  const [lines, place] = [h("div", { class: "row" }), h("div", { class: "corners" })];
  const [facts, scene, game] = ["State", "Scene variables", "Game variables"].map(table);
  /** @type {HTMLInputElement[][]} */
  let fields = [];
  let gesture = newGesture();

  const write = coalesced(async () => {
    const [picked, corners] = [session.about?.picked, fields.map((row) => row.map((field) => field.valueAsNumber))];
    if (picked && corners.flat().every(Number.isInteger)) await script.place({ ...picked, corners }, gesture);
  });
  /** @param {KeyboardEvent & { target: HTMLInputElement }} event */
  const nudge = (event) => {
    const sign = event.key === "ArrowUp" ? 1 : event.key === "ArrowDown" ? -1 : 0;
    if (sign === 0 || event.target.readOnly) return;
    event.preventDefault();
    event.target.valueAsNumber += sign * (options.snap ? COARSE : FINE);
    write();
  };
  const head = whenNew((/** @type {[import("./session.js").Id, string] | null} */ thing) => {
    const captions = thing ? CORNERS[thing[0][0]] : [];
    title.textContent = thing?.[1] ?? "Inspector";
    // A zone's place in the file is not the number that scripts know it by.
    sort.textContent = thing?.[0][0] === "zone" ? "zone" : (thing?.[0].join(" ") ?? "");
    const listeners = { onchange: write, onkeydown: nudge, onfocus: () => (gesture = newGesture()) };
    fields = captions.map((caption) => [..."xyz"].map((axis) =>
      h("input", { type: "number", class: "figure", "aria-label": `${caption} ${axis}`, title: axis, ...listeners })));
    fill(place, ...captions.flatMap((caption, at) => [h("span", { class: "quiet" }, caption), ...fields[at]]));
  });
  const point = whenNew((/** @type {[string | null, number | undefined, number | undefined]} */ [path, ...numbers]) =>
    fill(lines, ...numbers.map((line, at) =>
      path && line && h("button", { onclick: () => script.reveal({ path, line }) }, `${["Life", "Track"][at]} ${line}`))));

  session.watch(({ picked, state, variables, path }) => {
    head(picked && [picked.id, picked.name]);
    point([path, state?.life[0], state?.track.at(-1)]);
    fields.forEach((row, corner) => row.forEach((field, axis) => {
      // A field that is being typed in changes only with the file.
      const value = String(picked?.corners[corner][axis]);
      if (field.defaultValue !== value || field !== document.activeElement) field.value = field.defaultValue = value;
      field.readOnly = !script.isEditable;
    }));
    facts.show(state?.facts ?? []);
    scene.show(variables.scene);
    game.show(variables.game);
  }, signal);
  return h("section", { class: "panel inspector", "aria-label": "Inspector" },
    h("div", { class: "bar" }, title, sort, lines),
    h("div", { class: "grow scroll padded" }, place,
      h("div", { class: "tables" }, facts.element, h("div", {}, scene.element, game.element))));
}

/**
 * Names and values, of which only those that change are written again.
 * @param {string} caption
 */
function table(caption) {
  const list = h("dl", { "aria-label": caption });
  const element = h("div", { hidden: true }, h("h3", {}, caption), list);
  const lay = whenNew((/** @type {string[]} */ names) => {
    element.hidden = names.length === 0;
    fill(list, ...names.flatMap((name) => [h("dt", { class: "clip quiet", title: name }, name), h("dd", { class: "figure" })]));
  });
  /** @param {[string, string | number][]} rows */
  const show = (rows) => {
    lay(rows.map(([name]) => name));
    list.querySelectorAll("dd").forEach((cell, at) => {
      if (cell.textContent !== String(rows[at][1])) cell.textContent = String(rows[at][1]);
    });
  };
  return { element, show };
}
