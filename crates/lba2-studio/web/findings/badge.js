// The count beside the tab. A check of the whole project is asked for only when edits pause.

import { coalesced, get } from "../core/api.js";
import { h } from "../core/dom.js";
import { onChange, project } from "../core/project.js";
import { counted } from "./rows.js";

const PAUSE_MS = 800;

export const badge = h("span", { hidden: true });

/**
 * Calls `listener` whenever changes have stopped for a moment.
 * @param {() => unknown} listener
 * @param {AbortSignal} [signal]
 */
export function onPause(listener, signal) {
  let timer = 0;
  onChange(() => {
    clearTimeout(timer);
    timer = window.setTimeout(() => signal?.aborted || listener(), PAUSE_MS);
  }, signal);
}

const count = coalesced(async () => {
  if (project.trouble) return;
  /** @type {{ error: number, warning: number }} */
  const counts = await get("findings/count");
  const worst = counts.error > 0 ? "error" : "warning";
  const title = `${counted(counts.error, "error")}, ${counted(counts.warning, "warning")}`;
  Object.assign(badge, { className: `badge ${worst}`, textContent: counts[worst], hidden: counts[worst] === 0, title });
});

onPause(count);
setTimeout(count, PAUSE_MS);
