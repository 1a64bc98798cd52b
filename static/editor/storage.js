// Saved edits in localStorage, one record for each figure. docs/editor.md gives the format.

const FORMAT = 1;

/**
 * A text that was put aside instead of being overwritten.
 * @typedef {object} Version
 * @property {string} source
 * @property {"reset" | "replaced" | "tab" | "link" | "stray"} reason
 * @property {number} savedAt
 * @property {string} [link]  The fingerprint of the shared code that this is an edit of.
 */

/**
 * @typedef {object} Saved
 * @property {number} format
 * @property {string | null} source  The reader's text; null while it is the author's.
 * @property {string | null} ran  The reader's last text that drew a frame and did not hang.
 * @property {string | null} original  The fingerprint of the author's text when editing began.
 * @property {number} savedAt
 * @property {Version[]} shelf
 */

/** Records that storage refused, kept while the page lives. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {Event} event */
const askBeforeLeaving = (event) => event.preventDefault();

/** @param {string} page @param {string} name */
export const keyOf = (page, name) => `rasterlab:${page} ${name}`;

/** @param {string} page @returns {string[]} The names of this page's figures that have records. */
export function savedNames(page) {
  const prefix = keyOf(page, "");
  const keys = isBlocked() ? [] : Object.keys(localStorage);
  return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

export function isBlocked() {
  try {
    localStorage.getItem("");
    return false;
  } catch {
    return true;
  }
}

/** @param {string} key */
const textAt = (key) => unsaved.get(key) ?? (isBlocked() ? null : localStorage.getItem(key));

/** @param {string | null} text @returns {Saved | null} Null if damaged or of a later format. */
function parse(text) {
  if (text === null) {
    return { format: FORMAT, source: null, ran: null, original: null, savedAt: 0, shelf: [] };
  }
  try {
    const saved = JSON.parse(text);
    const versions = /** @type {Version[]} */ (saved.shelf).map(({ source }) => source);
    const texts = [saved.source, saved.ran].filter((one) => one !== null).concat(versions);
    return saved.format === FORMAT && texts.every((one) => typeof one === "string") ? saved : null;
  } catch {
    return null;
  }
}

/**
 * A record that this release cannot read is never touched: ours lives under the next key along.
 * @param {string} key @returns {{key: string, saved: Saved}}
 */
export function read(key) {
  const saved = parse(textAt(key));
  return saved ? { key, saved } : read(`${key}+`);
}

/**
 * Changes a record, reading it afresh because another tab may have written it.
 * @param {string} figureKey @param {(saved: Saved) => void} change
 */
export function update(figureKey, change) {
  const { key, saved } = read(figureKey);
  change(saved);
  const isEmpty = saved.source === null && saved.shelf.length === 0;
  try {
    if (isEmpty) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(saved));
    unsaved.delete(key);
  } catch {
    if (isEmpty) unsaved.delete(key);
    else unsaved.set(key, JSON.stringify(saved));
  }
  if (unsaved.size) addEventListener("beforeunload", askBeforeLeaving);
  else removeEventListener("beforeunload", askBeforeLeaving);
}

/** @param {string} key @returns {"blocked" | "full" | "unreadable" | null} */
export function problemWith(key) {
  if (isBlocked()) return "blocked";
  const readable = read(key).key;
  if (unsaved.has(readable)) return "full";
  return readable === key ? null : "unreadable";
}
