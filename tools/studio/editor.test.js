import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { ROOT, eventually, openStudio } from "./harness.js";

const FILE = "effects/impacts/200-trial.imp";
const at = `#/file/${encodeURIComponent(FILE)}/2/0/0`;
const TEXT = "\ufeff; a trial\r\nflow flow=1\r\n";
const prepare = ({ write }) => write(FILE, TEXT);

test("a script error is shown as it is typed, and goes when it is mended", async (t) => {
  const { page, read } = await openStudio(t, { prepare, at });
  await page.locator("textarea:focus").waitFor();
  await page.keyboard.type("f");
  await page.getByRole("button", { name: /Line 2.*did you mean `flow`/ }).waitFor();
  assert.equal(await page.locator("mark.error").textContent(), "fflow");
  assert.equal(read(FILE), TEXT.replace("flow", "fflow"));

  await page.keyboard.press("Backspace");
  await page.locator("mark.error").first().waitFor({ state: "detached" });
  assert.equal(read(FILE), TEXT);
});

test("typing can be undone and redone", async (t) => {
  const { page, read } = await openStudio(t, { prepare, at });
  await page.locator("textarea:focus").waitFor();
  await page.keyboard.insertText("; ");
  await page.locator("button[aria-label=Undo]:enabled").waitFor();
  await page.keyboard.press("Control+z");
  await page.locator("button[aria-label=Redo]:enabled").waitFor();
  assert.equal(read(FILE), TEXT);
  await page.keyboard.press("Control+Shift+z");
  await eventually(async () => read(FILE).includes("; flow") && (await page.inputValue("textarea")).includes("; flow"));
});

test("an edit from outside is followed, and never overwritten silently", async (t) => {
  const { page, read, write } = await openStudio(t, { prepare, at });
  await page.locator("textarea:focus").waitFor();
  write(FILE, "flow flow=2\n");
  await eventually(async () => (await page.inputValue("textarea")) === "flow flow=2\n");

  // The other editor saves between a key press here and its arrival.
  await page.route("**/api/file", (route) => (write(FILE, "flow flow=3\n"), route.continue()), { times: 1 });
  await page.keyboard.insertText("; mine");
  await page.getByText("changed by another program").waitFor();
  assert.equal(read(FILE), "flow flow=3\n");
  await page.getByRole("button", { name: "Keep mine" }).click();
  await eventually(() => read(FILE).includes("; mine"));
});

test("typing in a file that has gone does not bring it back, and is saved when it returns", async (t) => {
  const { page, root, read, write } = await openStudio(t, { prepare, at });
  await page.locator("textarea:focus").waitFor();
  fs.rmSync(path.join(root, FILE));
  await page.getByText("nothing typed here is saved").waitFor();
  await Promise.all([page.waitForResponse(/api\/file$/), page.keyboard.insertText("; ")]);
  assert.ok(!fs.existsSync(path.join(root, FILE)));
  write("returning", TEXT);
  fs.renameSync(path.join(root, "returning"), path.join(root, FILE));
  await eventually(() => read(FILE).includes("; flow"));
});

test("a game is read-only", async (t) => {
  const { page } = await openStudio(t, { open: path.join(ROOT, "vectors/game"), at: "#/file/scenes%2F001.scene" });
  await page.getByText("read-only").waitFor();
  assert.match(await page.inputValue("textarea"), /hero \{/);
  assert.equal(await page.isEditable("textarea"), false);
});

test("with nothing to open, the starter is offered", async (t) => {
  const { page, scratch } = await openStudio(t, { open: null });
  assert.deepEqual(fs.readdirSync(scratch), []);
  await page.getByRole("button", { name: "Make it my project" }).click();
  await page.getByRole("heading", { name: "lba2kit-starter" }).waitFor();
  assert.ok(fs.existsSync(path.join(scratch, "lba2kit-starter/lba2kit.toml")));
});
