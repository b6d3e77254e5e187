// Runs Khronos's validator on every .glb under the folders given. Only errors fail it.
import console from "node:console";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import validator from "gltf-validator";

/** @typedef {{ severity: number, message: string, pointer?: string }} Issue */

const ERROR = 0;

/** @type {(folder: string) => string[]} */
const models = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".glb"))
    .map((name) => join(folder, name));

const paths = process.argv.slice(2).flatMap(models);
let faults = 0;
for (const path of paths) {
  /** @type {{ issues: { messages: Issue[] } }} */
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)));
  for (const issue of issues.messages.filter(({ severity }) => severity === ERROR)) {
    console.error(`${path}: ${issue.pointer ?? ""}: ${issue.message}`);
    faults += 1;
  }
}
console.log(`${paths.length} files, ${faults} faults`);
process.exitCode = faults > 0 || paths.length === 0 ? 1 : 0;
