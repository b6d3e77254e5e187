// How a play starts, and saving it as a case file.

import { send } from "../core/api.js";
import { askName, notify, showDialogue } from "../core/controls.js";
import { h } from "../core/dom.js";
import { isEditable } from "../core/project.js";

/** @typedef {import("./session.js").Session} Session */

const WEAPONS = "magic_ball=1, darts=3, blowgun=1, conch=1, glove=1, laser_pistol=1, sword=1";

/** @param {Session} session */
export function askStart(session) {
  const { tape } = session;
  session.pause();
  const seed = h("input", { type: "number", required: true, min: 0, max: 2 ** 32 - 1, value: tape.seed });
  const tickMs = h("input", { type: "number", required: true, min: 1, max: 1000, value: tape.tickMs });
  const value = Object.entries(tape.gameVars).map((pair) => pair.join("=")).join(", ");
  const variables = h("input", { value, placeholder: "chapter=2, 100=1", spellcheck: "false" });
  const arm = () => (variables.value = [variables.value.trim(), WEAPONS].filter(Boolean).join(", "));
  const act = async () => {
    const pairs = variables.value.split(",").filter((pair) => pair.trim()).map((pair) => {
      const [, name, number] = pair.match(/^\s*([^\s=]+)\s*=\s*(-?\d+)\s*$/) ?? [];
      if (!name) throw new Error(`“${pair.trim()}” is not of the form name=number`);
      return [name, Number(number)];
    });
    const before = { seed: tape.seed, tickMs: tape.tickMs, gameVars: tape.gameVars };
    Object.assign(tape, { seed: seed.valueAsNumber, tickMs: tickMs.valueAsNumber, gameVars: Object.fromEntries(pairs) });
    await session.refresh();
    const { refusal } = session;
    if (!refusal) return;
    Object.assign(tape, before);
    session.refresh();
    throw new Error(refusal);
  };
  const body = h("div", { class: "start" },
    h("label", {}, "Seed", seed), h("label", {}, "Tick length (ms)", tickMs), h("label", {}, "Game variables", variables),
    h("button", { type: "button", onclick: arm }, "Add the weapons"));
  showDialogue("How the play starts", body, { verb: "Replay", act });
}

/**
 * The case expects the hero to end where he does now.
 * @param {Session} session
 */
export async function saveCase(session) {
  await session.seek(Infinity);
  const { about, tape } = session;
  const end = about && !session.isHalted && { at: about.tick, scene: about.scene, position: about.hero };
  const written = { ...tape.toJSON(), expect: end ? [end] : [] };
  const suggestion = `scene-${tape.scene}`;
  if (isEditable()) {
    return askName("Save the play in tests/", "Save", suggestion, async (name) => {
      await send("scenes/case", { case: written, name });
      notify("Saved. Run it with lba2kit test.");
    });
  }
  const href = URL.createObjectURL(await (await send("scenes/case", { case: written })).blob());
  h("a", { href, download: `${suggestion}.json` }).click();
  URL.revokeObjectURL(href);
}
