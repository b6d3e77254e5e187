import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { ROOT, eventually, lba2kit, openStudio } from "./harness.js";

const FILE = "scenes/000.scene";
const TEXT = `settings { light 497, 3611 }
var steps
point well 18944,  512, 21504  # keep me
zone scenario yard { from 20992, 512, 19968; to 22016, 1024, 20992; number 1 }
hero {
  position 20480, 512, 21504
  life {
    behaviour start {
      if_once anim == walk {
        set_scene_var steps, 1
        say 20
      }
      if_edge hero_mode == discreet { add_choice 22; add_choice 20; ask 11 }
      if_edge hero_mode == aggressive { change_scene 13 }
    }
  }
}
actor penguin { entity 14 }
`;
const ROOM = { unpack: "game", at: "#/scenes/0", prepare: ({ write }) => write(FILE, TEXT) };
const START = "20480, 512, 21504";

/** The studio, with ways to read and work the view. */
async function open(t, options = ROOM) {
  const studio = await openStudio(t, options);
  const { page } = studio;
  const value = (name) => page.locator(`dt:text-is("${name}") + dd`).textContent();
  const clock = async () => (await page.getByRole("timer").textContent()).split(" / ").map(Number);
  const settled = () => eventually(async () => {
    const [tick] = await clock();
    const isPaused = await page.getByRole("button", { name: "Play", exact: true }).isVisible();
    return isPaused && tick === Number(await page.getByRole("slider").inputValue()) && clock();
  });
  const walk = async () => {
    const before = await value("Position");
    await page.keyboard.down("ArrowUp");
    await eventually(async () => (await value("Position")) !== before);
    await page.keyboard.up("ArrowUp");
    await page.keyboard.press("p");
    return (await settled())[0];
  };
  const drag = async (locator, across, down) => {
    const { x, y, width, height } = await eventually(() => locator.boundingBox());
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + across, y + height / 2 + down, { steps: 4 });
    await page.mouse.up();
  };
  await page.locator(".stage:focus").waitFor();
  await value("Position");
  await page.locator("textarea").waitFor();
  return { ...studio, value, clock, settled, walk, drag };
}

test("the hero walks, is rewound, and stops at a breakpoint", async (t) => {
  const { page, value, clock, settled, walk } = await open(t);
  const pixels = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  const first = await pixels();
  const end = await walk();
  assert.notEqual(await pixels(), first);
  const entry = page.getByRole("log").locator("div", { hasText: "steps goes from 0 to 1" });
  const tick = Number(await entry.locator(".tick").textContent());

  await page.getByRole("slider").fill("2");
  await eventually(async () => (await clock())[0] === 2);
  assert.deepEqual([await value("Position"), await value("steps"), await pixels()], [START, "0", first]);

  await page.locator(".line").nth(9).click({ position: { x: 10, y: 10 } });
  await page.getByRole("button", { name: "Play", exact: true }).click();
  assert.match(await page.locator(".line.stopped").textContent(), /set_scene_var steps, 1/);
  assert.deepEqual([await settled(), await value("steps")], [[tick, end], "1"]);
  assert.match(await page.locator(".words").textContent(), /hero.*kettle/);
  await page.keyboard.press(",");
  await eventually(async () => (await value("steps")) === "0");
});

test("a drag changes only its numbers, and is one step of undo", async (t) => {
  const { page, read, drag } = await open(t);
  await drag(page.locator(".overlay .point circle"), 24, 12);
  await eventually(() => read(FILE) !== TEXT);
  assert.equal(read(FILE), TEXT.replace("18944", "19456"));
  await page.locator("button[aria-label=Undo]:enabled").click();
  await eventually(() => read(FILE) === TEXT);

  await page.getByRole("button", { name: "yard zone" }).click();
  await drag(page.locator(".grip").last(), 0, -15);
  await eventually(() => read(FILE) === TEXT.replace("1024", "1280"));
  await eventually(async () => (await page.getByLabel("To y").inputValue()) === "1280");
  await page.getByLabel("From x").press("ArrowDown");
  await eventually(() => read(FILE) === TEXT.replace("1024", "1280").replace("from 20992", "from 20928"));
});

test("the same keys are replayed after an edit, and a run that fails shows its line", async (t) => {
  const { page, write, value, clock, walk } = await open(t);
  const [end, position] = [await walk(), await value("Position")];
  write(FILE, TEXT.replace("say 20", "@again: goto -> @again"));
  await page.getByRole("alert").getByText(/000.scene:11:.*hero: the script loops for ever/).waitFor();
  assert.match(await page.locator(".line.stopped").textContent(), /goto/);

  await page.locator("textarea").fill(TEXT.replace("steps, 1", "steps, 7"));
  await eventually(async () => (await value("steps")) === "7");
  assert.deepEqual([await clock(), await value("Position")], [[end, end], position]);
});

test("a question is answered, and the saved case ends as the play did", async (t) => {
  const { page, root, read, value, settled, walk } = await open(t);
  await walk();
  await page.keyboard.press("r");
  await page.getByRole("group", { name: "Answers" }).getByRole("button", { name: /kettle/ }).click();
  await page.getByRole("button", { name: "Pause" }).click();
  const [end] = await settled();
  await page.getByRole("button", { name: "Save case" }).click();
  await page.getByLabel("Name").fill("../out");
  await page.keyboard.press("Enter");
  await page.getByText("a name has up to 80 letters").waitFor();
  await page.getByLabel("Name").fill("walk");
  await page.keyboard.press("Enter");
  await page.getByText("Saved.").waitFor();

  assert.deepEqual(JSON.parse(read("tests/walk.json")).answers, [20]);
  const last = JSON.parse(lba2kit("trace", path.join(root, "tests/walk.json")).trim().split("\n").at(-1));
  const [hero] = last.objects;
  assert.deepEqual([last.tick, hero.pos.join(", ")], [end, await value("Position")]);
  assert.match(lba2kit("test", root), /ok +tests.walk.json/);
});

test("the script follows the play into another scene, and the list is searched", async (t) => {
  const { page } = await open(t);
  await page.keyboard.press("e");
  await page.getByLabel("scenes/013.scene").waitFor();
  await page.getByLabel("Search scenes").fill("36");
  await page.keyboard.press("Enter");
  await page.getByLabel("scenes/036.scene").waitFor();
});

test("an island of a read-only game is played, and its case downloaded", async (t) => {
  const { page, walk } = await open(t, { open: path.join(ROOT, "vectors/outdoors/game"), at: "#/scenes/1" });
  const end = await walk();
  await page.locator(".overlay .picked text", { hasText: "hero" }).first().waitFor();
  assert.equal(await page.getByLabel("Start x").isEditable(), false);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Save case" }).click()]);
  const saved = JSON.parse(fs.readFileSync(await download.path(), "utf8"));
  assert.deepEqual([saved.cube, saved.ticks, saved.inputs[0].keys], [1, end, ["UP"]]);
});

test("a click on the floor walks there", async (t) => {
  const { page, value } = await open(t);
  const well = await eventually(() => page.locator(".overlay .point circle").boundingBox());
  await page.getByRole("button", { name: /points/i }).click();
  await page.locator(".overlay .point").waitFor({ state: "detached" });
  await page.mouse.click(well.x + well.width / 2, well.y + well.height / 2);
  await eventually(async () => {
    const [x, , z] = (await value("Position")).split(", ").map(Number);
    return Math.hypot(x - 18944, z - 21504) < 256;
  });
});

test("a breakpoint follows its file when that is renamed", async (t) => {
  const { page, root } = await open(t);
  await page.locator(".line").nth(9).click({ position: { x: 10, y: 10 } });
  await page.locator(".line.breakpoint").waitFor();
  fs.renameSync(path.join(root, FILE), path.join(root, "scenes/000-home.scene"));
  await page.getByLabel("scenes/000-home.scene").waitFor();
  assert.match(await page.locator(".line.breakpoint").textContent(), /set_scene_var/);
});
