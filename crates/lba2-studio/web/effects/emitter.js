// A flow as sliders.

import { fill, h } from "../core/dom.js";
import { newGesture } from "../core/source.js";
import { Form } from "./form.js";
import { palettePicker } from "./palette.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} group
 * @property {string} label
 * @property {string} help
 * @property {string} unit
 * @property {number} value In that unit.
 * @property {number} stored As the file has it.
 * @property {number} step
 * @property {[number, number]} range The slider's.
 * @property {[number, number]} limits What can be typed.
 */

/** @param {import("./bench.js").Work} work */
export function emitterForm(work) {
  /** @type {Map<string, ReturnType<typeof slider>>} */
  const sliders = new Map();
  const picker = palettePicker(work.preview, true, ({ ramp, first, count }, gesture) =>
    form.edit(gesture, { values: { ramp, first_colour: first, colour_range: count } }));

  /** @param {Field} field */
  const add = (field) => {
    const made = slider(field, (value, gesture) => form.edit(gesture, { values: { [field.name]: value } }));
    sliders.set(field.name, made);
    return made.element;
  };
  /** @type {Form<Field[]>} */
  const form = new Form(work, (/** @type {Field[]} */ fields) => {
    if (sliders.size === 0) {
      fill(form.body, ...[...Map.groupBy(fields, ({ group }) => group)].map(([group, members]) =>
        h("section", {}, h("h3", {}, group), group === "Colour" && picker.element, ...members.map(add))));
    }
    for (const field of fields) sliders.get(field.name)?.show(field);
    const { ramp, first_colour: first, colour_range: count } = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
    picker.show({ ramp, first, count });
  });
  return form.element;
}

/**
 * @param {Field} field
 * @param {(value: number, gesture: string) => unknown} changed
 */
function slider({ label, unit, step, range, limits }, changed) {
  const track = h("input", { type: "range", min: range[0], max: range[1], step, "aria-label": label });
  const number = h("input", {
    type: "number", required: true, min: limits[0], max: limits[1], step: step > 1 ? step : "any", "aria-label": `${label} value`,
  });
  const element = h("div", { class: "slider" },
    h("span", { class: "clip" }, label), track, number, h("span", { class: "unit" }, unit));
  let gesture = newGesture();
  let isTyping = false;

  track.addEventListener("input", () => {
    number.value = track.value;
    changed(track.valueAsNumber, gesture);
  });
  track.addEventListener("change", () => (gesture = newGesture()));
  number.addEventListener("input", () => (isTyping = true));
  number.addEventListener("blur", () => (isTyping = false));
  number.addEventListener("change", () => {
    isTyping = false;
    if (number.validity.valid || number.validity.stepMismatch) changed(number.valueAsNumber, newGesture());
    else number.reportValidity();
  });

  /** @param {Field} field */
  const show = ({ name, help, value, stored }) => {
    element.title = `${help}\nIn the file: ${name} = ${stored}`;
    track.valueAsNumber = value;
    if (!isTyping) number.valueAsNumber = value;
  };
  return { element, show };
}
