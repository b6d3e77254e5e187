// A studio on a scratch project, and Chromium to look at it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = process.env.LBA2KIT ?? path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/lba2kit");
const PATIENCE_MS = 30_000;
const OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

export function lba2kit(...words) {
  return execFileSync(PROGRAM, words, { encoding: "utf8", stdio: "pipe" });
}

function findChromium() {
  const places = process.env.PATH.split(path.delimiter).flatMap((folder) => ["chromium", "chromium-browser"].map((name) => path.join(folder, name)));
  return process.env.CHROMIUM ?? places.find((place) => fs.existsSync(place));
}

/** Waits until `probe` gives something true, and gives that. */
export async function eventually(probe) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(25)) {
    const found = await probe();
    if (found) return found;
  }
  assert.fail(`this never became true: ${probe}`);
}

/**
 * Opens the studio for the test `t`, which fails if the page throws.
 * The project is the effects template, or else the folder `unpack` of vectors/ unpacked, or `only` those folders of it.
 * `open` gives another argument, or null for none.
 */
export async function openStudio(t, { unpack, only, open, prepare, at = "", size = [1280, 800] } = {}) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "studio-"));
  const root = path.join(scratch, "project");
  if (open === undefined) lba2kit(...(unpack ? ["unpack", path.join(ROOT, "vectors", unpack)] : ["new", "--template", "effects"]), root, ...(only ? ["--only", only] : []));
  const files = {
    root,
    scratch,
    read: (file) => fs.readFileSync(path.join(root, file), "utf8"),
    write: (file, text) => fs.writeFileSync(path.join(root, file), text),
    /** The path of the first file that starts so, such as `effects/flows/001`. */
    find: (start) => `${path.dirname(start)}/${fs.readdirSync(path.join(root, path.dirname(start))).find((name) => name.startsWith(path.basename(start)))}`,
  };
  prepare?.(files);

  const options = { cwd: scratch, env: { ...process.env, LBA2_GAME_DIR: "" }, stdio: ["ignore", "pipe", "ignore"] };
  const server = spawn(PROGRAM, ["studio", "--no-open", ...(open === null ? [] : [open ?? root])], options);
  const ended = once(server, "exit");
  const browser = chromium.launch({ executablePath: findChromium(), args: OFFLINE });
  const errors = [];
  t.after(async () => {
    server.kill();
    await Promise.all([ended, (await browser).close()]);
    fs.rmSync(scratch, { recursive: true });
    assert.deepEqual(errors, []);
  });
  const [address] = await Promise.race([once(readline.createInterface(server.stdout), "line"), ended]);
  assert.match(String(address), /^http:/, "the studio did not start");
  const page = await (await browser).newPage({ viewport: { width: size[0], height: size[1] } });
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => server.killed || errors.push(error.message));
  await page.goto(address + at);
  return { ...files, page, address };
}
