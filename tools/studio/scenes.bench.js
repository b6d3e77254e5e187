// Frames painted a second, over ten seconds of walking in circles.

import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { openStudio } from "./harness.js";

const SECONDS = 10;
/** A tick is 20 ms, so there are 50 at most. */
const LEAST_FRAMES = 49;

for (const [place, unpack, scene] of [["a room", "game", 0], ["an island", "outdoors/game", 1]]) {
  test(`play holds its pace: ${place}`, async (t) => {
    const { page } = await openStudio(t, { unpack, at: `#/scenes/${scene}` });
    await page.locator(".stage:focus").waitFor();
    await page.getByRole("log").getByText("begins").waitFor();
    await page.evaluate(() => {
      const { prototype } = CanvasRenderingContext2D;
      const { putImageData } = prototype;
      globalThis.painted = 0;
      prototype.putImageData = function (...rest) {
        globalThis.painted++;
        putImageData.apply(this, rest);
      };
    });
    const count = () => page.evaluate(() =>
      [performance.now(), globalThis.painted, parseInt(document.querySelector("[role=timer]").textContent)]);
    await page.keyboard.down("ArrowUp");
    await page.keyboard.down("ArrowLeft");
    const before = await count();
    await sleep(SECONDS * 1000);
    const [ms, frames, ticks] = (await count()).map((after, at) => after - before[at]);
    const rate = (amount) => (amount * 1000) / ms;
    t.diagnostic(`${place}: ${rate(frames).toFixed(1)} frames and ${rate(ticks).toFixed(1)} ticks a second`);
    assert.ok(rate(frames) >= LEAST_FRAMES);
  });
}
