import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { FLOW, IMPACT, SHAPE, TEXTS, changeFrom, pauseAt, prepare, shown } from "./effects.js";
import { ROOT, eventually, lba2kit, openStudio } from "./harness.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });

async function drag(page, locator, [right, down]) {
  const { x, y, width, height } = await eventually(() => locator.boundingBox());
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 6 });
  await page.mouse.up();
}

async function undo(page, label) {
  await page.locator(`button[aria-label=Undo][title*="${label}"]`).click();
}

async function giveName(page, name) {
  await page.getByRole("dialog").getByRole("textbox").fill(name);
  await page.keyboard.press("Enter");
}

test("an emitter's controls change the picture, and one value of the file", async (t) => {
  const { page, read, write } = await openStudio(t, { prepare, at: "#/effects/flow/200" });
  await pauseAt(page, 15);
  const [before, cone] = [await shown(page), await page.locator(".guides .cone").getAttribute("d")];
  await page.getByLabel("Elevation value").fill("45");
  await page.keyboard.press("Enter");
  await changeFrom(page, before);
  assert.equal(read(FLOW), TEXTS[FLOW].replace("1024", "512"));
  assert.notEqual(await page.locator(".guides .cone").getAttribute("d"), cone);
  await undo(page, "alpha");
  await eventually(async () => (await shown(page)) === before);

  await drag(page, page.getByRole("slider", { name: "Speed" }), [30, 0]);
  const speed = (await page.getByLabel("Speed value").inputValue()) / 50;
  assert.ok(speed > 100);
  await eventually(() => read(FLOW) === TEXTS[FLOW].replace("speed = 60", `speed = ${speed}`));
  await undo(page, "speed");
  await eventually(async () => (await page.getByLabel("Speed value").inputValue()) === "3000");
  assert.equal(read(FLOW), TEXTS[FLOW]);

  await button(page, "Palette").press("ArrowDown");
  await eventually(() => read(FLOW) === TEXTS[FLOW].replace("ramp = 6", "ramp = 7"));
  write(FLOW, TEXTS[FLOW].replace("count = 100", "count = 12"));
  await eventually(async () => (await page.getByLabel("Count value").inputValue()) === "12");
});

test("a script error dims the last good picture, and its mending shows the new one", async (t) => {
  const { page } = await openStudio(t, { prepare, at: "#/effects/impact/200" });
  await pauseAt(page, 15);
  const before = await shown(page);
  await page.locator("textarea").fill("flow flow=trail");
  await page.getByRole("button", { name: /did you mean `trial`/ }).waitFor();
  await page.locator(".stage.stale").getByText("last good picture").waitFor();
  assert.equal(await shown(page), before);

  await page.locator("textarea").fill("flow flow=trial\nflow flow=trial");
  await page.locator(".stage:not(.stale)").waitFor();
  assert.notEqual(await shown(page), before);
  await page.getByRole("meter", { name: "Flows" }).getByText("2 of 10").waitFor();
  await page.locator(".chip.flow").click();
  await page.getByLabel("Speed value").waitFor();
});

test("a flow that only throws extras is shown in its impact, and its text is a key away", async (t) => {
  const script = "flow_pof flow=trial shape=trial start_scale=500 end_scale=900 duration=900 period=0";
  const asExtras = (files) => (prepare(files), files.write(IMPACT, script));
  const { page } = await openStudio(t, { prepare: asExtras, at: "#/effects/flow/200" });
  await page.getByRole("meter", { name: "Extras" }).getByText("peak 10").waitFor();
  assert.equal(await page.locator(".guides .bounds").getAttribute("d"), "");
  await page.getByLabel("Shown").selectOption("By itself");
  await page.getByRole("meter", { name: "Flows" }).getByText("peak 1").waitFor();
  assert.match(await page.locator(".guides .bounds").getAttribute("d"), /^M/);
  await page.keyboard.press("t");
  await page.keyboard.press("e");
  await page.locator("textarea:focus").waitFor();
});

test("stepping goes both ways, and the seed decides the picture", async (t) => {
  const { page } = await openStudio(t, { prepare, at: "#/effects/impact/200" });
  await pauseAt(page, 15);
  const before = await shown(page);
  await page.keyboard.press(".");
  await changeFrom(page, before);
  await page.keyboard.press(",");
  await eventually(async () => (await shown(page)) === before);
  await page.getByLabel("Seed").fill("2");
  await changeFrom(page, before);

  await button(page, "Sound").click();
  const [sound] = await Promise.all([page.waitForResponse(/effects\/sound/), button(page, "Play").click()]);
  assert.equal(sound.headers()["content-type"], "audio/wav");
});

test("a shape is redrawn by pointer and by keyboard", async (t) => {
  const { page, read } = await openStudio(t, { prepare, at: "#/effects/shape/200" });
  await pauseAt(page, 0);
  const before = await shown(page);
  await drag(page, page.locator(".board .point .grip").first(), [40, 0]);
  await changeFrom(page, before);
  const x = Number(await page.getByLabel("x", { exact: true }).inputValue());
  assert.ok(x > 10);
  await eventually(() => read(SHAPE) === TEXTS[SHAPE].replace("[0, -100]", `[${x}, -100]`));
  await undo(page, "moving a point");
  await eventually(async () => (await page.getByLabel("x", { exact: true }).inputValue()) === "0");

  for (const key of ["PageDown", "+", "Shift+ArrowDown"]) await page.locator(".board").press(key);
  const added = TEXTS[SHAPE].replace("\n]", "\n  [107, 60],\n]").replace("[2, 0]]", "[2, 0], [1, 3]]");
  await eventually(() => read(SHAPE) === added);
  await page.keyboard.press("Delete");
  await eventually(() => read(SHAPE) === TEXTS[SHAPE]);
});

test("effects are made, duplicated and renamed, and that can be undone", async (t) => {
  const { page, read, root } = await openStudio(t, { prepare, at: "#/effects/flow/200" });
  const heading = (name) => page.getByRole("heading", { name, exact: true }).waitFor();
  await button(page, "Rename").click();
  await giveName(page, "<b>");
  await page.getByText("`<b>` is not a name").waitFor();
  await giveName(page, "jet");
  await heading("jet");
  assert.equal(read("effects/flows/200-jet.toml"), TEXTS[FLOW]);
  assert.equal(read(IMPACT), TEXTS[IMPACT].replace("flow=trial", "flow=jet"));
  await undo(page, "renaming");
  await heading("trial");
  assert.equal(read(IMPACT), TEXTS[IMPACT]);

  await button(page, "Duplicate").click();
  await page.keyboard.press("Enter");
  await heading("trial_copy");
  assert.equal(read("effects/flows/201-trial_copy.toml"), TEXTS[FLOW]);

  await button(page, "New shape").click();
  await giveName(page, "wedge");
  await heading("wedge");
  await page.locator("canvas[data-tick]").waitFor();
  await undo(page, "adding shape");
  await page.getByText("no such effect").waitFor();
  assert.ok(!fs.existsSync(path.join(root, "effects/shapes/201-wedge.toml")));
});

test("the gallery is filtered, its thumbnails are kept until they change, and a GIF can be had", async (t) => {
  const { page, write } = await openStudio(t, { prepare, at: "#/effects" });
  await page.getByLabel("Filter effects").fill("trial");
  const thumbnail = (kind) => page.locator(`.tile[href$="${kind}/200"] img[src]`).getAttribute("src");
  const [impact, , shape] = await Promise.all(["impact", "flow", "shape"].map(thumbnail));
  assert.equal(await page.locator(".tile:visible").count(), 3);
  write(FLOW, TEXTS[FLOW].replace("ramp = 6", "ramp = 4"));
  await eventually(async () => (await thumbnail("impact")) !== impact);
  assert.equal(await thumbnail("shape"), shape);

  await page.keyboard.press("Enter");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export GIF").click()]);
  assert.equal(download.suggestedFilename(), "trial.gif");
  assert.equal(fs.readFileSync(await download.path()).toString("latin1", 0, 6), "GIF89a");
});

test("a game's effects are shown and cannot be changed, and absurd requests are refused", async (t) => {
  const { page, address } = await openStudio(t, { open: path.join(ROOT, "vectors/game"), at: "#/effects/flow/1" });
  await page.locator("canvas[data-tick]").waitFor();
  assert.equal(await page.getByRole("slider", { name: "Speed" }).isDisabled(), true);
  assert.equal(await button(page, "Rename").count(), 0);

  const take = { kind: "flow", number: 1, seed: 1, tickLength: 20, facing: 0, camera: "isometric", zoom: 1 };
  const status = async (odd) => (await fetch(`${address}api/effects/still?${new URLSearchParams({ ...take, ...odd })}`)).status;
  assert.equal(await status({ tick: 1e15, facing: 1e300 }), 200);
  assert.equal(await status({ number: 1e9 }), 404);
  for (const odd of [{ tickLength: 0 }, { zoom: "NaN" }, { width: 60000, height: 64 }, { framing: "[[0,0,0],0]" }]) {
    assert.equal(await status(odd), 422, JSON.stringify(odd));
  }
});

test("an effect far down the gallery is in sight, and is followed as its file is renamed, deleted and put back", async (t) => {
  const { page, root, write } = await openStudio(t, { prepare, at: "#/effects/flow/200", size: [1920, 1080] });
  await page.locator(".tile[aria-current=true] img[src]").waitFor();
  const moved = path.join(root, FLOW.replace("trial", "moved"));
  fs.renameSync(path.join(root, FLOW), moved);
  await page.getByRole("heading", { name: "moved" }).waitFor();
  fs.rmSync(moved);
  await page.getByText("no such effect").waitFor();
  write(FLOW, TEXTS[FLOW]);
  await page.getByLabel("Speed value").waitFor();
});

test("what a pruned project leaves to its base is copied by keyboard, and the focus goes to the copy", async (t) => {
  const pruned = { unpack: "game", only: "effects,scenes", prepare: ({ root }) => lba2kit("prune", root) };
  const { page, address } = await openStudio(t, pruned);
  for (const [view, title] of [["effects/impact/1", "impact 1"], ["effects/flow/1", "flow 1"], ["scenes/44", "Scene 44"]]) {
    await page.goto(`${address}#/${view}`);
    await page.getByRole("heading", { name: title, exact: true }).waitFor();
    if (view.startsWith("scenes")) await page.locator(".stage:focus").waitFor();
    await button(page, "Edit a copy").press("Enter");
    await button(page, "Edit a copy").waitFor({ state: "detached" });
    await page.locator(":is(.edit, .script) :focus").waitFor();
  }
});
