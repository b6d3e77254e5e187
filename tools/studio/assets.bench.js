// How quickly a long list is searched, and how smoothly a body plays.

import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { openStudio } from "./harness.js";

const ISLANDS = 12;
const LINES_PER_ISLAND = 400;
const SEARCHES = 15;
const FRAMES = 100;

function prepare({ root }) {
  const entry = (_, at) => `\nmsgctxt "id=${1000 + at}"\nmsgid "Line ${at}"\nmsgstr "Ferry ${at} sails in any weather."\n`;
  for (const language of fs.readdirSync(path.join(root, "text"))) {
    for (let island = 0; island < ISLANDS; island++) {
      const file = path.join(root, "text", language, `${String(island).padStart(3, "0")}.po`);
      fs.appendFileSync(file, Array.from({ length: LINES_PER_ISLAND }, entry).join(""));
    }
  }
}

test("searching and playing", async (t) => {
  const { page, address } = await openStudio(t, { unpack: "game", only: "text", prepare, at: "#/assets/entity/0" });
  await fetch(`${address}api/findings/count`);
  const times = [];
  let counts;
  for (let search = 0; search < SEARCHES; search++) {
    const start = performance.now();
    ({ counts } = await (await fetch(`${address}api/assets?kind=text&words=weather`)).json());
    times.push(performance.now() - start);
  }
  t.diagnostic(`a search that finds ${counts.text} lines: median ${times.sort((a, b) => a - b)[SEARCHES >> 1].toFixed(1)} ms`);

  await page.waitForResponse(/assets\/pose/);
  const start = performance.now();
  let frames = 0;
  await page.waitForResponse((response) => response.url().includes("assets/pose") && ++frames === FRAMES);
  t.diagnostic(`a body plays at ${((1000 * FRAMES) / (performance.now() - start)).toFixed(0)} frames a second`);
});
