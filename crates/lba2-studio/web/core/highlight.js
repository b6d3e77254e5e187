// Colouring one line of a source. No token of these languages runs past the end of its line.

/** @typedef {{ from: number, to: number, kind: string }} Token */

const NUMBER = String.raw`(?<number>(?<![\w-])[-+]?\d[\w.]*)`;
const STRING = String.raw`(?<string>"[^"]*"?)`;
const WORD = String.raw`[\p{L}_][\p{L}\d_-]*`;
const KEYWORDS = "settings|sound|hero|actor|zone|point|var|life|track|behaviour|label|if_edge|if_once|if|else|switch|case|default|goto|return";

/** @type {Record<string, string[]>} */
const GRAMMARS = {
  imp: ["(?<comment>[;#].*)", `(?<command>(?<=^\\s*)${WORD})`, `(?<key>${WORD}\\s*=)`, WORD, NUMBER],
  scene: [
    "(?<comment>#.*)",
    STRING,
    `(?<keyword>(?<=(?:^|[;{}:]|else)\\s*)(?:${KEYWORDS})\\b|\\b(?:and|or)\\b)`,
    `(?<command>(?<=(?:^|[;{:])\\s*)${WORD}|${WORD}(?=\\())`,
    WORD,
    NUMBER,
  ],
  toml: ["(?<comment>#.*)", STRING, String.raw`(?<keyword>^\s*\[+[\p{L}"][^\]]*\]+)`, `(?<command>${WORD}(?=\\s*=))`, WORD, NUMBER],
  po: ["(?<comment>^#.*)", STRING, "(?<keyword>^msg\\w+)"],
};

/**
 * @param {string} path
 * @returns {(line: string) => Token[]}
 */
export function highlighter(path) {
  const grammar = GRAMMARS[path.split(".").pop()?.toLowerCase() ?? ""] ?? [WORD];
  const pattern = new RegExp(grammar.join("|"), "giu");
  return (line) => [...line.matchAll(pattern)].flatMap(({ 0: text, index: from, groups = {} }) => {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    return kind ? [{ from, to: from + text.length, kind }] : [];
  });
}
