// Calling the studio's server.

/** @typedef {Record<string, string | number | boolean | undefined>} Query */
/** @typedef {{ path: string, line: number, from: number, to: number }} Mark */
/**
 * @typedef {object} Finding
 * @property {string} rule
 * @property {"error" | "warning" | "note"} severity
 * @property {string} message
 * @property {string} location
 * @property {string | null} outcome
 * @property {string | null} help
 * @property {Mark | null} mark
 */

const TOKEN = document.querySelector("meta[name=studio-token]")?.getAttribute("content") ?? "";
const PALETTE_BYTES = 768;

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    /** Whether a file had been changed by something else. */
    this.isConflict = status === 409;
    this.isMissing = status === 404;
  }
}

/**
 * The address of a route that only reads, for a link, a picture or a sound too.
 * @param {string} route
 * @param {Query} [query]
 */
export function address(route, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return `/api/${route}?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

/** @param {Response} response */
async function accepted(response) {
  if (response.ok) return response;
  const isJson = response.headers.get("content-type") === "application/json";
  throw new Refusal(isJson ? (await response.json()).error : await response.text(), response.status);
}

/**
 * @param {string} route
 * @param {Query} [query]
 */
export async function read(route, query) {
  return accepted(await fetch(address(route, query)));
}

/**
 * @param {string} route
 * @param {object} [body]
 */
export async function send(route, body = {}) {
  const headers = { "content-type": "application/json", "x-studio-token": TOKEN };
  return accepted(await fetch(`/api/${route}`, { method: "POST", headers, body: JSON.stringify(body) }));
}

/** @type {<T>(route: string, query?: Query) => Promise<T>} */
export const get = async (route, query) => (await read(route, query)).json();

/** @type {<T>(route: string, body?: object) => Promise<T>} */
export const post = async (route, body) => (await send(route, body)).json();

/**
 * Unpacks a frame.
 * @template T
 * @param {Response} response
 * @returns {Promise<{ image: ImageData, about: T, palette: Uint8Array }>}
 */
export async function picture(response) {
  const buffer = await response.arrayBuffer();
  const length = new DataView(buffer).getUint32(0, true);
  const { width, height, about } = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  const palette = new Uint8Array(buffer, 4 + length, PALETTE_BYTES);
  const opaque = Uint8Array.from({ length: 1024 }, (_, at) => (at % 4 === 3 ? 255 : palette[at - (at >> 2)]));
  const colours = new Uint32Array(opaque.buffer);
  const indices = new Uint8Array(buffer, 4 + length + PALETTE_BYTES);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let at = 0; at < pixels.length; at++) pixels[at] = colours[indices[at]];
  return { image, about, palette };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {ImageData} image
 */
export function paint(canvas, image) {
  if (canvas.width !== image.width) canvas.width = image.width;
  if (canvas.height !== image.height) canvas.height = image.height;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/**
 * Makes `job` run one at a time. However many calls come meanwhile, it then runs once more.
 * @param {() => Promise<unknown>} job
 * @returns {() => Promise<void>} It settles when the job has caught up.
 */
export function coalesced(job) {
  /** @type {Promise<void> | null} */
  let running = null;
  let isWanted = false;
  const catchUp = async () => {
    while (isWanted) {
      isWanted = false;
      await job();
    }
  };
  return () => {
    isWanted = true;
    return (running ??= Promise.resolve().then(catchUp).finally(() => (running = null)));
  };
}
