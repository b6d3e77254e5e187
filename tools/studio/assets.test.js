import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { ROOT, eventually, lba2kit, openStudio } from "./harness.js";

const GAME = path.join(ROOT, "vectors/game");
const results = (page) => page.getByRole("navigation", { name: "Results" }).getByRole("link");
const region = (page, name) => page.getByRole("region", { name, exact: true });
const pixels = (page) => page.locator(".turntable canvas").evaluate((canvas) => canvas.toDataURL());

test("a line is found by its words in any language, and leads to the scenes of its island that say it", async (t) => {
  const prepare = ({ read, write }) => {
    write("scenes/041.scene", read("scenes/041.scene").replace("island 0", "island 1"));
  };
  const { page } = await openStudio(t, { unpack: "game", only: "scenes", prepare, at: "#/assets/text" });
  await results(page).first().waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type("000 SCHÖNEN");
  await page.getByText("1 found").waitFor();
  await region(page, "English").getByText("Good morning!").waitFor();
  await region(page, "French").getByText("Belle journée !").waitFor();

  // Scene 41 says the same id, but is now on another island.
  await page.getByRole("searchbox").fill("000 stop there");
  await region(page, "English").getByText("Stop there!").waitFor();
  assert.doesNotMatch(await region(page, "Used by").textContent(), /scene 41/);
  await region(page, "Used by").getByRole("link", { name: /^scenes\/044/ }).first().click();
  const editor = page.locator("textarea:focus");
  assert.match(await editor.evaluate((it) => it.value.slice(it.selectionStart).split("\n")[0]), /11 .*Stop there!/);
});

test("a sound is found by name and by number, plays, and shows its source and its users", async (t) => {
  const prepare = ({ root, write }) => {
    fs.renameSync(path.join(root, "audio/samples/012.wav"), path.join(root, "audio/samples/012-thud.wav"));
    write("effects/impacts/006-knock.imp", "sample sample=thud pitch=4096 spread=0 volume=100\n");
  };
  const { page } = await openStudio(t, { unpack: "game", only: "audio,effects", prepare, at: "#/assets/sample" });
  for (const words of ["THU", "12"]) {
    await page.getByRole("searchbox").fill("nothing");
    await page.getByText("0 found").waitFor();
    await page.getByRole("searchbox").fill(words);
    await page.getByText("1 found").waitFor();
    await region(page, "Source").getByText("audio/samples/012-thud.wav").waitFor();
  }
  await eventually(() => page.getByAltText("Waveform").evaluate((image) => image.naturalWidth));
  await page.getByRole("button", { name: "Play" }).click();
  await eventually(() => page.locator(".waveform audio").evaluate((audio) => audio.currentTime > 0));
  await page.getByRole("link", { name: "impact 6 (knock)" }).click();
  await page.getByRole("heading", { name: "knock" }).waitFor();
});

test("a body moves, pauses, and is turned by keys and by dragging", async (t) => {
  const { page } = await openStudio(t, { open: GAME, at: "#/assets/entity/0" });
  await region(page, "Animations").getByRole("button", { name: "walk", exact: true }).click();
  const poses = new Set();
  await eventually(async () => poses.add(await pixels(page)).size > 4);

  await page.getByRole("slider", { name: "Time" }).fill("0");
  await page.getByText("Key frame 0 · 0.00").waitFor();
  await page.getByRole("button", { name: "Play" }).waitFor();
  const still = await pixels(page);
  const canvas = page.locator(".turntable canvas");
  await canvas.press("ArrowRight");
  await eventually(async () => (await pixels(page)) !== still);
  await canvas.press("Home");
  await eventually(async () => (await pixels(page)) === still);
  await canvas.dragTo(canvas, { sourcePosition: { x: 50, y: 50 }, targetPosition: { x: 150, y: 50 } });
  await eventually(async () => (await pixels(page)) !== still);
});

test("a link opens the page that has its sprite, and a clip plays", async (t) => {
  const { page, address } = await openStudio(t, { open: GAME, at: "#/assets/actor_sprite/130" });
  await page.getByText("page 2 of 2").waitFor();
  assert.equal((await page.locator(".tiles [aria-current=true]").textContent()).trim(), "130");
  await page.getByText(/\d+ × \d+ pixels/).waitFor();
  await page.keyboard.press("[");
  await page.getByText("page 1 of 2").waitFor();
  assert.equal(await results(page).count(), 120);

  await page.goto(`${address}#/assets/clip/0`);
  await page.getByRole("heading", { name: "FAN" }).waitFor();
  await page.locator(".stage img[src*='number=2&']").waitFor();
  await region(page, "Used by").getByRole("link", { name: "scene 38" }).first().waitFor();

  const sitting = "pose?number=0&yaw=0&pitch=0";
  for (const route of [`${sitting}&width=9000&height=9`, `${sitting}&width=0&height=9`, "sound?number=9999",
    `${sitting}&width=9&height=9&animation=-5`, "sprite?kind=text&number=0", "detail?kind=text&key=x"]) {
    assert.match(String((await fetch(`${address}api/assets/${route}`)).status), /^4/, route);
  }
});

test("names, dialogue and findings that hold HTML are text in every view", async (t) => {
  const HTML = "<img src=x onerror=alert(1)>";
  const FILE = `effects/impacts/006-${HTML}.imp`;
  const prepare = ({ scratch }) => {
    const place = (file) => path.join(scratch, HTML, file);
    const change = (file, from, to) => fs.writeFileSync(place(file), fs.readFileSync(place(file), "utf8").replace(from, to));
    lba2kit("unpack", GAME, place(""), "--only", "audio,effects,scenes,text");
    change("lba2kit.toml", /# name = .*/, `name = "${HTML}"`);
    change("text/en/000.po", 'msgstr "Good morning!"', `msgstr "${HTML}"`);
    change("effects/flows/001.toml", /^/, `"${HTML}" = 1\n`);
    fs.writeFileSync(place(FILE), `; ${HTML}\nsample sample=12 pitch=4096 spread=0 volume=100\n`);
    fs.renameSync(place("audio/samples/012.wav"), place(`audio/samples/012-${HTML}.wav`));
    fs.writeFileSync(place("scenes/000.scene"), "hero { position 20480, 512, 21504; life { behaviour start { say 10 } } }\n");
    fs.renameSync(place("scenes/044.scene"), place(`scenes/044-${HTML}.scene`));
  };
  const { page, address } = await openStudio(t, { open: HTML, prepare });
  page.on("dialog", () => assert.fail("a script from a file ran"));
  const shows = async (where) => {
    await where.getByText(HTML).first().waitFor();
    assert.equal(await page.locator("[onerror], img[src=x]").count(), 0);
  };
  await shows(page.locator("header"));
  const views = {
    "assets/text/000-10": region(page, "English"),
    "assets/sample/12": region(page, "Source"),
    [`file/${encodeURIComponent(FILE)}`]: page.locator(".editor"),
    findings: page.locator(".finding p"),
    "effects/impact/6": page.locator(".edit .path"),
    "scenes/44": region(page, "Script"),
  };
  for (const [view, where] of Object.entries(views)) {
    await page.goto(`${address}#/${view}`);
    await shows(where);
  }
  await page.goto(`${address}#/scenes/0`);
  await page.getByLabel("scenes/000.scene").waitFor();
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await shows(page.locator(".words"));
  await shows(page.getByRole("log"));

  await page.goto(`${address}#/effects/impact/6`);
  await shows(page.locator(".editor"));
  assert.equal(await page.locator(".edit .path").getAttribute("title"), FILE);
  await page.getByRole("button", { name: "Build" }).click();
  await shows(page.getByRole("dialog"));
});
