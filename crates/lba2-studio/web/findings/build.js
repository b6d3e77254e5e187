// The header's buttons that build and install, and what they report.

import { coalesced, get, post } from "../core/api.js";
import { icon, showDialogue } from "../core/controls.js";
import { h } from "../core/dom.js";
import { link } from "../core/links.js";
import { isEditable } from "../core/project.js";
import { onPause } from "./badge.js";
import { counted, showFinding } from "./rows.js";

/** @typedef {{ game: string, installed: boolean } | null} Destination */
/** @typedef {{ place: string, written: string[], restored: string[], findings: import("./rows.js").Finding[] }} Outcome */

const MOST_SHOWN = 5;
const DONE = { build: "Built", install: "Installed", uninstall: "Uninstalled" };

const install = h("button", { hidden: true, onclick: offerInstall }, icon("download"), "Install…");
const build = h("button", { class: "primary", title: "Build the game into out/ (Ctrl+B)", onclick: () => run("build") }, "Build");
export const action = h("div", { class: "row build", hidden: !isEditable() }, install, build);

/** @param {keyof typeof DONE} job */
async function run(job) {
  if (action.ariaBusy) return;
  action.ariaBusy = "true";
  try {
    report(job, await post(job));
  } catch (error) {
    showDialogue(`Could not ${job}`, h("p", { class: "outcome" }, /** @type {Error} */ (error).message));
  } finally {
    action.ariaBusy = null;
  }
}

/**
 * @param {keyof typeof DONE} job
 * @param {Outcome} outcome
 */
function report(job, { place, written, restored, findings }) {
  const [errors, warnings] = ["error", "warning"].map((severity) => findings.filter((it) => it.severity === severity));
  const listed = errors.length > 0 ? errors : warnings;
  /** @type {(title: string, paths: string[]) => Element | false} */
  const files = (title, paths) => paths.length > 0 && h("p", { class: "quiet" }, `${title}: ${paths.join(", ")}`);
  const isIdle = written.length + restored.length === 0;
  const summary = errors.length > 0 ? [h("p", {}, "Nothing was written.")] : [
    h("p", { class: "mono path" }, place), files("Changed", written), files("Put back", restored),
    isIdle && h("p", { class: "quiet" }, "No archive differs from the original."),
    warnings.length > 0 && h("h3", {}, counted(warnings.length, "warning")),
  ];
  showDialogue(errors.length > 0 ? `Stopped by ${counted(errors.length, "error")}` : DONE[job],
    h("div", { class: "outcome", onclick: ({ target }) => target.closest("a")?.closest("dialog").close() },
      ...summary, ...listed.slice(0, MOST_SHOWN).map(showFinding),
      listed.length > 0 && h("a", { class: "link", href: link("findings") }, "See all findings")));
}

async function offerInstall() {
  /** @type {Destination} */
  const destination = await get("install");
  if (!destination) throw new Error("The project's base game cannot be found.");
  const uninstall = h("button", { type: "button", onclick: () => {
    uninstall.closest("dialog")?.close();
    run("uninstall");
  } }, "Uninstall");
  showDialogue("Install in the game", h("div", { class: "outcome" },
    h("p", {}, "The archives that this project changes will be written in:"),
    h("p", { class: "mono path" }, destination.game),
    h("p", { class: "quiet" }, "The originals are kept, and Uninstall puts them back."),
    destination.installed && h("p", { class: "banner note" },
      h("span", { class: "grow" }, "Something is installed there. Installing replaces it."), uninstall)),
  { verb: "Install", act: async () => void run("install") });
}

const findGame = coalesced(async () => (install.hidden = !(await get("install").catch(() => null))));

if (isEditable()) {
  findGame();
  onPause(findGame);
  addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() !== "b" || !(event.ctrlKey || event.metaKey) || document.querySelector("dialog")) return;
    event.preventDefault();
    run("build");
  });
}
