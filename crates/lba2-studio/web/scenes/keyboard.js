// The keys that play the game, and those that work the timeline.

import { h, isTyping } from "../core/dom.js";

/** @type {[key: string, input: string, meaning: string][]} */
const ACTIONS = [[" ", "action", "Act"], ["z", "talk", "Talk"], ["x", "dodge", "Dodge"], ["c", "throw", "Throw"]];
/** @type {[key: string, input: string][]} */
const BEHAVIOURS = [["q", "normal"], ["w", "athletic"], ["e", "aggressive"], ["r", "discreet"]];
/** @type {Record<string, string | undefined>} */
const INPUTS = {
  arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right",
  v: "recentre", b: "camera", pageup: "camera_up", pagedown: "camera_down",
  ...Object.fromEntries([...ACTIONS, ...BEHAVIOURS]),
};
const LEAP_TICKS = 50;

/** @type {import("../shell.js").View["keys"]} */
export const KEYS = [
  ["↑ ↓ ← →", "Walk and turn"],
  ["Space, Z, X, C", "Act, talk, dodge, throw"],
  ["Q, W, E, R", "Normal, athletic, aggressive, discreet"],
  ["1 … 7", "Magic ball, darts, blowgun, conch, glove, pistol, sword"],
  ["V, B, PgUp, PgDn", "Recentre, turn, raise and lower the camera"],
  ["P", "Play or pause"],
  [", .", "Step back or on; with Shift, by 50 ticks"],
  ["Home, End", "Go to the start or the end"],
  ["F9", "Set or clear a breakpoint, in the script"],
  ["Shift+drag", "Move up or down"],
  ["Esc", "Give up a drag"],
];

/**
 * @param {import("./session.js").Session} session
 * @param {AbortSignal} signal
 */
export function listen(session, signal) {
  /** @type {Map<string, string>} By the key's place, which stays the same when Shift comes or goes. */
  const held = new Map();
  /** @type {Set<string>} A press that is shorter than a tick still counts for one. */
  const tapped = new Set();
  session.readKeys = () => {
    const keys = new Set([...held.values(), ...tapped]);
    tapped.clear();
    return [...keys].sort();
  };

  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const [key, ticks] = [event.key.toLowerCase(), event.shiftKey ? LEAP_TICKS : 1];
    const isForButton = key === " " && event.target instanceof HTMLButtonElement;
    if (isTyping(event) || isForButton || event.ctrlKey || event.metaKey || event.altKey || event.key === "?") return;
    const input = /^Digit[1-7]$/.test(event.code) ? `weapon_${event.code.at(-1)}` : INPUTS[key];
    if (input) {
      // A key that is still down must not run on past a breakpoint.
      if (!event.repeat && !session.isHalted) {
        held.set(event.code, input);
        tapped.add(input);
        session.play();
      }
    } else if (key === "p") session.isPlaying ? session.pause() : session.play();
    else if (key === "," || key === "<") session.step(-ticks);
    else if (key === "." || key === ">") session.step(ticks);
    else if (key === "home") session.seek(0);
    else if (key === "end") session.seek(Infinity);
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", ({ code }) => held.delete(code), { signal });
  addEventListener("blur", () => held.clear(), { signal });
}

/**
 * The keys in short, with the hero's behaviour marked.
 * @param {import("./session.js").Session} session
 * @param {AbortSignal} signal
 */
export function legend(session, signal) {
  /** @type {(key: string, meaning: string) => HTMLElement} */
  const hint = (key, meaning) => h("span", {}, h("kbd", {}, key === " " ? "Space" : key.toUpperCase()), meaning);
  const behaviours = BEHAVIOURS.map(([key, name]) => hint(key, name[0].toUpperCase() + name.slice(1)));
  session.watch(({ mode }) => behaviours.forEach((it, at) => it.classList.toggle("on", BEHAVIOURS[at][1] === mode)), signal);
  return h("div", { class: "legend quiet" },
    h("div", {}, hint("↑↓←→", "Walk"), ...ACTIONS.map(([key, , meaning]) => hint(key, meaning))),
    h("div", {}, ...behaviours, hint("1…7", "Weapons")));
}
