// New, duplicate, rename and export.

import { post, read } from "../core/api.js";
import { askName } from "../core/controls.js";
import { h } from "../core/dom.js";
import { go } from "../core/links.js";
import { nameOf, refreshCards } from "./cards.js";

/**
 * @param {string} kind
 * @param {import("./cards.js").Card} [original]
 */
export function askToCreate(kind, original) {
  const [title, verb] = original ? [`Duplicate ${nameOf(original)}`, "Duplicate"] : [`New ${kind}`, "Create"];
  askName(title, verb, original?.name ? `${original.name}_copy` : `new_${kind}`, async (name) =>
    go("effects", kind, await post("effects/new", { kind, name, original: original?.number })));
}

/** @param {import("./cards.js").Card} card */
export function askToRename({ kind, number, name: old }) {
  askName(`Rename ${nameOf({ kind, number })}`, "Rename", old ?? "", async (name) => {
    await post("effects/rename", { kind, number, name });
    await refreshCards();
  });
}

/**
 * @param {import("../core/api.js").Query} take
 * @param {string} name
 */
export async function downloadGif(take, name) {
  const href = URL.createObjectURL(await (await read("effects/gif", take)).blob());
  h("a", { href, download: `${name}.gif` }).click();
  URL.revokeObjectURL(href);
}
