import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { ROOT, eventually, lba2kit, openStudio } from "./harness.js";

const FILE = "effects/impacts/006-trial.imp";
const GOOD = "sample sample=1 pitch=4096 spread=0 volume=100\n";
const BAD = `; a trial\n${GOOD.replace("sample", "sampel")}`;
const dialogue = (page, name) => page.getByRole("dialog", { name, exact: true });

test("the list is filtered, follows edits, and leads to a finding's line", async (t) => {
  const { page, write } = await openStudio(t, { unpack: "game", only: "effects,scenes", at: "#/findings" });
  const rows = page.locator(".finding");
  await page.locator("header .badge.warning").waitFor();
  await page.getByRole("searchbox").fill("LADDER missing-zone");
  await page.getByText(/^1 of \d+ shown/).waitFor();
  assert.match(await rows.textContent(), /no ladder zone.*In the engineIt changes nothing.*To mend itAdd the zone/);
  await page.getByRole("searchbox").fill("");
  await page.getByRole("button", { name: /warnings/ }).click();
  await page.getByRole("button", { name: /notes?$/ }).click();
  await page.getByText("No finding matches.").waitFor();

  write(FILE, BAD);
  assert.equal(await page.locator("header .badge.error").textContent(), "1");
  await rows.getByRole("link", { name: `${FILE}:2:1` }).click();
  const editor = page.locator("textarea:focus");
  assert.equal(await editor.evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd)), "sampel");
  await page.keyboard.insertText("sample");
  await page.locator("header .badge.warning").waitFor();
});

test("Build leads to the errors that stop it, and then writes a game that verifies", async (t) => {
  const file = "effects/impacts/200-trial.imp";
  const { page, root } = await openStudio(t, { prepare: ({ write }) => write(file, BAD), at: "#/findings" });
  const out = path.join(root, "out");
  await page.getByRole("button", { name: "Build" }).click();
  await dialogue(page, "Stopped by 1 error").getByRole("link", { name: `${file}:2:1` }).click();
  await page.locator("textarea:focus").waitFor();
  assert.equal(fs.existsSync(out), false);
  assert.equal(await page.getByRole("button", { name: "Install…" }).count(), 0);

  fs.rmSync(path.join(root, file));
  fs.symlinkSync(fs.mkdtempSync(`${root}-elsewhere`), out);
  await page.keyboard.press("Control+b");
  await dialogue(page, "Could not build").getByText("is a link").waitFor();
  assert.deepEqual(fs.readdirSync(out), []);
  await page.getByRole("button", { name: "Close" }).click();

  fs.unlinkSync(out);
  await page.getByRole("button", { name: "Build" }).click();
  await dialogue(page, "Built").getByText(fs.realpathSync(root)).waitFor();
  assert.match(lba2kit("verify", out), /ress\.hqr/i);
});

test("a project is installed in its base, and uninstalled", async (t) => {
  const prepare = ({ scratch, root, write }) => {
    fs.cpSync(path.join(ROOT, "vectors/game"), path.join(scratch, "game"), { recursive: true });
    lba2kit("unpack", path.join(scratch, "game"), root, "--only", "effects");
    write(FILE, GOOD);
  };
  const { page, scratch } = await openStudio(t, { open: "project", prepare, at: "#/findings" });
  const game = fs.realpathSync(path.join(scratch, "game"));
  const names = fs.readdirSync(game);
  const archive = () => fs.readFileSync(path.join(game, names.find((name) => /^ress/i.test(name))));
  const original = archive();

  await page.getByRole("button", { name: "Install…" }).click();
  await page.getByRole("dialog").getByText(game).waitFor();
  assert.equal(await page.getByRole("button", { name: "Uninstall" }).count(), 0);
  await page.getByRole("button", { name: "Install", exact: true }).click();
  await dialogue(page, "Installed").getByText(/Changed: ress\.hqr/i).waitFor();
  assert.ok(!archive().equals(original));
  lba2kit("verify", game);
  await page.getByRole("button", { name: "Close" }).click();

  await page.getByRole("button", { name: "Install…" }).click();
  await page.getByRole("button", { name: "Uninstall" }).click();
  await dialogue(page, "Uninstalled").getByText(/Put back: ress\.hqr/i).waitFor();
  assert.ok(archive().equals(original));
  assert.deepEqual(fs.readdirSync(game), names);
});

test("a game has findings, and nothing to build", async (t) => {
  const { page } = await openStudio(t, { open: path.join(ROOT, "vectors/game"), at: "#/findings" });
  await eventually(() => page.locator(".finding a").count());
  assert.equal(await page.getByRole("button", { name: /Build|Install/ }).count(), 0);
});
