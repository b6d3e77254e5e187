// The time from an input event in the page to the changed picture on the canvas.

import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { TEXTS, IMPACT, pauseAt, prepare } from "./effects.js";
import { eventually, openStudio } from "./harness.js";

const EDITS = 60;
const TARGET_MS = 50;
/** About as fast as people type. */
const PAUSE_MS = 100;

/** Runs in the page. Only a picture that differs from the one before counts. */
function timeEdit(control, value) {
  const context = control.ownerDocument.querySelector("canvas").getContext("2d");
  const before = context.getImageData(0, 0, context.canvas.width, context.canvas.height).data;
  return new Promise((resolve, reject) => {
    setTimeout(reject, 10_000, new Error("the picture did not change"));
    context.putImageData = (image, ...place) => {
      Object.getPrototypeOf(context).putImageData.call(context, image, ...place);
      const time = performance.now() - start;
      if (image.data.some((byte, at) => byte !== before[at])) resolve(time);
    };
    control.value = value;
    const start = performance.now();
    control.dispatchEvent(new Event("input"));
  });
}

async function measure(t, at, size, selector, valueFor) {
  const { page } = await openStudio(t, { prepare, at, size });
  await pauseAt(page, 20);
  await eventually(() => page.locator(".tile[aria-current=true] img[src]").count());
  const times = [];
  for (let edit = 0; edit < EDITS; edit++) {
    await sleep(PAUSE_MS);
    times.push(await page.locator(selector).evaluate(timeEdit, valueFor(edit)));
  }
  times.sort((a, b) => a - b);
  t.diagnostic(`median ${times[EDITS / 2].toFixed(1)} ms, worst ${times.at(-1).toFixed(1)} ms, of ${EDITS} edits`);
  assert.ok(times[EDITS / 2] < TARGET_MS);
}

for (const size of [[1280, 800], [1920, 1080]]) {
  test(`a slider, at ${size.join(" x ")}`, (t) =>
    measure(t, "#/effects/flow/200", size, "[aria-label=Speed]", (edit) => String(2000 + 200 * (edit % 8))));
  test(`typing, at ${size.join(" x ")}`, (t) =>
    measure(t, "#/effects/impact/200", size, "textarea", (edit) =>
      TEXTS[IMPACT].replace("speed=50", `speed=${30 + 2 * (edit % 8)}`)));
}
