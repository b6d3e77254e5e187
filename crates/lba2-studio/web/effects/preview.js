// The picture of an effect, with all that decides it.

import { coalesced, paint, picture, read } from "../core/api.js";
import { iconButton } from "../core/controls.js";
import { fill, h, svg } from "../core/dom.js";
import { onChange, project } from "../core/project.js";
import { nameOf, showcaseOf, usersOf } from "./cards.js";
import { withKey } from "./keys.js";
import { poolMeter } from "./meter.js";
import { labelled, settingFields, settings, switchButton, switches } from "./settings.js";
import { Speaker } from "./speaker.js";
import { holdThumbnails } from "./thumbnails.js";
import { Transport } from "./transport.js";

/**
 * @typedef {object} About
 * @property {number} revision
 * @property {number} tick
 * @property {number} ticks
 * @property {import("./meter.js").Pool} flows
 * @property {import("./meter.js").Pool} extras
 * @property {string} framing
 * @property {number[][][] | null} cone
 * @property {number[][][] | null} bounds
 * @property {boolean} isCutOff
 * @property {boolean} isInvisible
 */

const [SMALLEST, WIDEST, TALLEST] = [16, 1280, 960];

/** It raises `palette` when that changes. */
export class Preview extends EventTarget {
  /** @type {Uint8Array} Three bytes for each colour, once there is a picture. */
  palette = new Uint8Array();
  #card;
  /** @type {import("./cards.js").Item} The card itself, or an impact that uses it. */
  #shown;
  #size = { width: 0, height: 0 };
  /** @type {{ framing?: string }} The camera stays still under edits. It is replaced to have the server find a new one. */
  #camera = {};
  /** The project's revision in the latest picture. */
  #revision = -1;
  #drawing = Promise.resolve();
  #canvas = h("canvas", { class: "pixels", role: "img", "aria-label": "Preview" });
  #cone = svg("path", { class: "cone" });
  #bounds = svg("path", { class: "bounds" });
  #guides = svg("svg", { class: "guides", "aria-hidden": "true" }, this.#bounds, this.#cone);
  #remark = h("p", { class: "remark", role: "status", hidden: true });
  #stage = h("div", { class: "stage" }, this.#canvas, this.#guides, this.#remark);
  #meters = { flows: poolMeter("Flows"), extras: poolMeter("Extras") };
  #speaker = new Speaker(() => this.take());
  #transport;

  /**
   * @param {import("./cards.js").Card} card
   * @param {AbortSignal} signal
   */
  constructor(card, signal) {
    super();
    this.#card = card;
    this.#shown = showcaseOf(card);
    this.#transport = new Transport(this.#draw, this.#speaker, signal);
    this.#stage.append(h("div", { class: "row tools" },
      card.kind === "flow" && switchButton("guides", "cone", "Show the cone and the box", this.#draw),
      withKey("F", iconButton("fit", "Fit the camera", () => this.#fit()))));
    this.element = h("section", { class: "panel preview" }, this.#stage, this.#transport.element);
    this.instruments = [
      h("section", { class: "settings" },
        ...settingFields((key) => this.#adjusted(key)), card.kind !== "impact" && this.#hosts()),
      h("section", { class: "pools" }, this.#meters.flows.element, this.#meters.extras.element),
    ];
    const observer = new ResizeObserver(() => this.#resized());
    observer.observe(this.#stage);
    signal.addEventListener("abort", () => observer.disconnect());
    // The picture of an edit made here may be on its way already.
    onChange(async () => {
      this.#speaker.forget();
      if (!switches.play) await this.#drawing;
      if (project.revision > this.#revision) this.edited();
    }, signal);
  }

  /** The arguments that give what is on show. */
  take() {
    const { kind, number } = this.#shown;
    return { kind, number, ...settings, ...this.#size, ...this.#camera };
  }

  /** Shows an edit made here, sooner than word of it would come. */
  edited() {
    holdThumbnails();
    this.#speaker.forget();
    this.#drawing = this.#draw();
  }

  #hosts() {
    const hosts = [this.#card, ...usersOf(this.#card)];
    const select = h("select", {}, ...hosts.map((host, at) => h("option", {}, at === 0 ? "By itself" : `In ${nameOf(host)}`)));
    select.selectedIndex = hosts.findIndex((host) => host === this.#shown);
    select.addEventListener("change", () => {
      this.#shown = hosts[select.selectedIndex];
      this.#fit();
    });
    return labelled("Shown", select);
  }

  /** @param {string} setting */
  #adjusted(setting) {
    if (setting === "tickLength") this.#transport.resume();
    if (setting === "camera") this.#fit();
    else this.edited();
  }

  #fit() {
    this.#camera = {};
    this.edited();
  }

  #resized() {
    const { clientWidth, clientHeight } = this.#stage;
    const enlargement = Math.max(1, Math.ceil(clientWidth / WIDEST), Math.ceil(clientHeight / TALLEST));
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.max(SMALLEST, Math.ceil(side / enlargement)));
    this.#size = { width, height };
    this.#fit();
  }

  #draw = coalesced(async () => {
    if (this.#size.width === 0) return;
    const camera = this.#camera;
    const outlined = this.#card.kind === "flow" && switches.guides ? this.#card.number : undefined;
    const query = { ...this.take(), tick: this.#transport.tick, outlined };
    try {
      /** @type {{ image: ImageData, about: About, palette: Uint8Array }} */
      const { image, about, palette } = await picture(await read("effects/still", query));
      if (!about.isInvisible) camera.framing = about.framing;
      this.#revision = about.revision;
      paint(this.#canvas, image);
      this.#annotate(about, image);
      if (palette.some((byte, at) => byte !== this.palette[at])) {
        this.palette = palette.slice();
        this.dispatchEvent(new Event("palette"));
      }
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      this.#say(this.palette.length > 0 ? `This is the last good picture: ${cause}.` : `There is no picture: ${cause}.`, true);
    }
  });

  /**
   * @param {About} about
   * @param {ImageData} image
   */
  #annotate({ tick, ticks, flows, extras, cone, bounds, isCutOff, isInvisible }, { width, height }) {
    const path = (/** @type {About["cone"]} */ strokes) => strokes?.map((stroke) => `M${stroke.join(" ")}`).join("") ?? "";
    this.#canvas.dataset.tick = String(tick);
    this.#transport.setLength(ticks);
    this.#meters.flows.show(flows, tick);
    this.#meters.extras.show(extras, tick);
    this.#guides.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#cone.setAttribute("d", path(cone));
    this.#bounds.setAttribute("d", path(bounds));
    this.#say(isInvisible ? "It draws nothing." : isCutOff ? "It is still going at the end of the preview." : "", false);
  }

  /**
   * @param {string} words
   * @param {boolean} isStale
   */
  #say(words, isStale) {
    this.#stage.classList.toggle("stale", isStale);
    if (this.#remark.textContent !== words) fill(this.#remark, words).hidden = !words;
  }
}
