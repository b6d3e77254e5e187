// Effects: the gallery, and beside it the one that is being worked on.

import { fill, h } from "../core/dom.js";
import { onChange } from "../core/project.js";
import { benchFor } from "./bench.js";
import { findCard, onCards, refreshCards } from "./cards.js";
import { gallery, markCurrent } from "./gallery.js";
import { focusWithin, listenForKeys } from "./keys.js";

/** The gallery catches up with a run of edits only when it pauses, to leave the preview the machine. */
const SETTLING_MS = 250;

/** It outlives each address, so that the gallery keeps its place and its focus. */
const root = h("div", { class: "view effects" }, gallery);
const bench = h("div", { class: "bench" });

/** @type {import("../shell.js").View} */
export const view = {
  keys: [
    ["/", "Filter the gallery"],
    ["Space", "Play or pause"],
    [", .", "Step back or forward"],
    ["0", "Go to the start"],
    ["L, S", "Loop, sound"],
    ["F, G", "Fit the camera, show the cone and the box"],
    ["E", "Go to the script or the controls"],
    ["T", "Show the text, or the controls"],
    ["N, D, F2", "New, duplicate, rename"],
    ["Arrows, Shift+arrows", "In the palette: pick a colour, and more or fewer shades"],
    ["PgUp, PgDn", "In a shape: select a point or a line"],
    ["Arrows, Shift+arrows", "In a shape: move it by 1 or 10"],
    ["+, Delete", "In a shape: add a point, remove the selection"],
  ],

  async show([kind, number], signal) {
    let timer = 0;
    onChange(() => {
      clearTimeout(timer);
      timer = window.setTimeout(refreshCards, SETTLING_MS);
    }, signal);
    listenForKeys(root, signal);
    await refreshCards();
    const item = { kind, number: Number(number) };
    const card = findCard(item);
    // A rename, an undo or another program can move the file, take it away or bring it back.
    onCards(() => findCard(item)?.path !== card?.path && dispatchEvent(new HashChangeEvent("hashchange")), signal);
    const isOpen = kind !== undefined;
    const panels = card ? await benchFor(card, signal) : [h("div", { class: "panel empty absent" }, "There is no such effect.")];
    if (signal.aborted) return root;
    root.classList.toggle("open", isOpen);
    bench.dataset.kind = card?.kind;
    const wasEditing = bench.querySelector(".edit:focus-within") !== null;
    root.append(fill(bench, ...panels));
    bench.hidden = !isOpen;
    if (wasEditing) focusWithin(bench.querySelector(".edit"));
    requestAnimationFrame(() => markCurrent(card));
    return root;
  },
};
