// Addresses within the page: `#/VIEW/PART/PART`.

/** @param {(string | number)[]} parts */
export function link(...parts) {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

/** @param {(string | number)[]} parts */
export function go(...parts) {
  location.hash = link(...parts);
}

/** The parts of the present address. */
export function here() {
  return location.hash.split("/").slice(1).map(decodeURIComponent);
}

/**
 * To a place in any text source.
 * @param {import("./api.js").Mark} mark
 */
export function linkToText({ path, line, from, to }) {
  return link("file", path, line, from, to);
}
