// The open project's status, kept up to date.

import { get } from "./api.js";

/**
 * @typedef {object} Status
 * @property {number} revision It changes with every edit, made here or elsewhere.
 * @property {string} title
 * @property {"project" | "game" | "starter"} mode
 * @property {string} place
 * @property {string | null} undo
 * @property {string | null} redo
 * @property {string | null} trouble
 */

const RETRY_MS = 1000;
const STOPPED = "The studio has stopped. Start it again, then reload this page.";
const changes = new EventTarget();

/** @type {Status} */
export const project = await get("status");

export function isEditable() {
  return project.mode === "project";
}

/**
 * Calls `listener` after each change, until `signal` is aborted.
 * @param {() => unknown} listener
 * @param {AbortSignal} [signal]
 */
export function onChange(listener, signal) {
  changes.addEventListener("change", () => listener(), { signal });
}

async function follow() {
  for (;;) {
    const before = JSON.stringify(project);
    try {
      Object.assign(project, await get("status", { revision: project.trouble === STOPPED ? undefined : project.revision }));
    } catch {
      project.trouble = STOPPED;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    if (JSON.stringify(project) !== before) changes.dispatchEvent(new Event("change"));
  }
}

follow();
