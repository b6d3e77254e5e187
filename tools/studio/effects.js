// Effects for tests and benchmarks to work on.

import { createHash } from "node:crypto";

import { eventually } from "./harness.js";

export const FLOW = "effects/flows/200-trial.toml";
export const SHAPE = "effects/shapes/200-trial.toml";
export const IMPACT = "effects/impacts/200-trial.imp";

export const TEXTS = {
  [FLOW]: `\ufeff${[
    "# A trial.", "alpha   = 1024  # up", "beta = 0x0", "alpha_spread = 800", "beta_spread = 4096", "min = [-2000,-200,-2000]",
    "max = [2000, 3000, 2000]", "delay = 0", "speed = 60  # brisk", "weight = 20", "count = 100", "ramp = 6", "first_colour = 9",
    "colour_range = 4", "",
  ].join("\r\n")}`,
  [SHAPE]: "colour = 111\npoints = [\n  [0, -100],  # the tip\n  [87, 50],\n  [-87, 50],\n]\nlines = [[0, 1], [1, 2], [2, 0]]\n",
  [IMPACT]: "; A trial.\nflow flow=trial\nthrow_pof shape=trial alpha=1024 beta=0 speed=50 weight=20 scale=500",
};

export function prepare({ write }) {
  for (const [file, text] of Object.entries(TEXTS)) write(file, text);
}

/** Stops the preview at a tick, once it is long enough to have it. */
export async function pauseAt(page, tick) {
  await page.locator("canvas[data-tick]").waitFor();
  await page.getByRole("button", { name: "Step forward" }).click();
  await page.getByRole("slider", { name: "Tick", exact: true }).fill(String(tick));
  await page.locator(`canvas[data-tick="${tick}"]`).waitFor();
}

/** A digest of what the preview shows. */
export async function shown(page) {
  return createHash("sha1").update(await page.locator("canvas").evaluate((canvas) => canvas.toDataURL())).digest("hex");
}

export function changeFrom(page, before) {
  return eventually(async () => (await shown(page)) !== before);
}
