// How full one of the engine's pools is: now, at its peak, and over the whole effect.

import { h, svg } from "../core/dom.js";

/** @typedef {{ slots: number, taken: number[] }} Pool */

/** @param {string} title */
export function poolMeter(title) {
  const [now, peak] = [h("span", { class: "grow figure" }), h("span", { class: "peak figure" })];
  const [course, cursor] = [svg("path", { class: "course" }), svg("path", { class: "cursor" })];
  const chart = svg("svg", { preserveAspectRatio: "none", "aria-hidden": "true" }, course, cursor);
  const element = h("div", { class: "pool", role: "meter", "aria-label": title },
    h("div", { class: "row" }, h("span", { class: "quiet" }, title), now, peak), chart);
  /** @type {(pool: Pool, tick: number) => void} */
  const show = ({ slots, taken }, tick) => {
    const most = Math.max(...taken);
    Object.assign(element, { ariaValueNow: taken[tick], ariaValueMax: slots });
    element.classList.toggle("full", most >= slots);
    now.textContent = `${taken[tick]} of ${slots}`;
    peak.textContent = `peak ${most}`;
    chart.setAttribute("viewBox", `0 0 ${taken.length} ${slots}`);
    course.setAttribute("d", `M0 ${slots}${taken.map((count) => `V${slots - count}h1`).join("")}V${slots}z`);
    cursor.setAttribute("d", `M${tick + 0.5} 0V${slots}`);
  };
  return { element, show };
}
