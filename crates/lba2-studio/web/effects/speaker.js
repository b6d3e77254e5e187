// An effect's sound, started from any moment of it.

import { read } from "../core/api.js";

/** @type {AudioContext | undefined} Browsers allow one only once the user has asked for sound. */
let context;

export class Speaker {
  #take;
  /** @type {Promise<AudioBuffer | null> | null} */
  #sound = null;
  /** @type {AudioBufferSourceNode | null} */
  #voice = null;

  /** @param {() => import("../core/api.js").Query} take */
  constructor(take) {
    this.#take = take;
  }

  /** The next start fetches it anew. */
  forget() {
    this.#sound = null;
  }

  /** @param {number} origin When the effect was at its start, by `performance.now()`. */
  async play(origin) {
    this.stop();
    const audio = (context ??= new AudioContext());
    const voice = (this.#voice = audio.createBufferSource());
    const fetchSound = async () => audio.decodeAudioData(await (await read("effects/sound", this.#take())).arrayBuffer());
    // Whatever keeps it from sounding keeps it from showing too, and is reported there.
    voice.buffer = await (this.#sound ??= fetchSound().catch(() => null));
    if (voice !== this.#voice) return;
    voice.connect(audio.destination);
    voice.start(0, Math.max(0, performance.now() - origin) / 1000);
  }

  stop() {
    this.#voice?.disconnect();
    this.#voice = null;
  }
}
