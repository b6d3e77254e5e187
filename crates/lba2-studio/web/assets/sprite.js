// A sprite enlarged, and a clip playing.

import { address } from "../core/api.js";
import { h } from "../core/dom.js";
import { project } from "../core/project.js";
import { linkToAsset, maybeLink } from "./kinds.js";
import { playButton } from "./transport.js";

const STAGE_SIDE = 280;
const MOST_ZOOM = 12;
/** A clip has no rate of its own: each actor gives one. */
const FRAME_MS = 100;

/**
 * @param {string} kind
 * @param {number} number
 */
export function spriteAddress(kind, number) {
  return address("assets/sprite", { kind, number, revision: project.revision });
}

/**
 * Enlarges a picture by a whole number, so that its pixels stay square.
 * @param {HTMLImageElement} image
 * @param {number} side
 */
export function zoomedToFit(image, side) {
  image.classList.add("pixels");
  image.addEventListener("load", () => {
    const room = side / Math.max(image.naturalWidth, image.naturalHeight);
    image.width = image.naturalWidth * Math.min(Math.floor(room) || room, MOST_ZOOM);
  }, { once: true });
  return image;
}

/**
 * @param {string} src
 * @param {Element[]} controls
 */
function enlarged(src, ...controls) {
  const size = h("span", { class: "quiet figure" });
  /** @type {HTMLImageElement} */
  const image = h("img", {
    src, alt: "The picture, enlarged",
    onload: () => (size.textContent = `${image.naturalWidth} × ${image.naturalHeight} pixels`),
    onerror: () => (size.textContent = "It has no picture."),
  });
  const stage = h("div", { class: "stage chequered" }, zoomedToFit(image, STAGE_SIDE));
  return { image, parts: [stage, h("div", { class: "bar" }, ...controls, size)] };
}

/**
 * @param {string} kind
 * @param {number} number
 */
export function showSprite(kind, number) {
  return enlarged(spriteAddress(kind, number)).parts;
}

/**
 * @param {[first: number, last: number]} frames
 * @param {AbortSignal} signal
 */
export function showClip([first, last], signal) {
  const play = playButton(true, signal);
  const ends = [first, last].map((frame) => maybeLink(String(frame), linkToAsset(["frame", frame])));
  const range = h("span", { class: "grow" }, "Frames ", ends[0], " to ", ends[1]);
  const { image, parts } = enlarged(spriteAddress("frame", first), play.element, range);
  const zoom = () => image.width / image.naturalWidth;
  let frame = first;
  const timer = setInterval(() => {
    if (!play.isOn() || !image.complete) return;
    // The first frame's zoom holds for all, whatever their sizes.
    if (image.hasAttribute("width")) image.style.zoom = String(zoom());
    image.removeAttribute("width");
    frame = frame === last ? first : frame + Math.sign(last - first);
    image.src = spriteAddress("frame", frame);
  }, FRAME_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  return parts;
}
