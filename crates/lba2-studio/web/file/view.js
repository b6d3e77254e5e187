// Any text source by itself, which is where findings and uses lead.

import { h } from "../core/dom.js";
import { Editor } from "../core/editor.js";
import { link } from "../core/links.js";
import { Source } from "../core/source.js";

/** The folders whose files have a view of their own. */
const HOMES = { "effects/impacts": ["effects", "impact"], "effects/flows": ["effects", "flow"], "effects/shapes": ["effects", "shape"], scenes: ["scenes"] };

/** @type {import("../shell.js").View} */
export const view = {
  keys: [],
  async show([path, ...place], signal) {
    const editor = new Editor(await Source.open(path, signal), signal);
    const [line = 1, from = 0, to = 0] = place.map(Number);
    requestAnimationFrame(() => editor.select({ line, from, to }));
    const [, folder, number] = path.toLowerCase().match(/^(.*)\/(\d+)[^/]*$/) ?? [];
    const home = Object.entries(HOMES).find(([known]) => known === folder)?.[1];
    return h("div", { class: "view" }, h("section", { class: "panel" },
      h("div", { class: "bar" },
        h("h2", { class: "grow clip" }, path),
        home && h("a", { class: "button", href: link(...home, Number(number)) }, `Open in ${home[0]}`)),
      editor.element));
  },
};
