// A reader's work on one figure. The rule: only typing overwrites a text. Whatever else would
// replace one (Reset, another tab, a share link) first puts it on the shelf.
import { fingerprint } from "./place.js";
import { keyOf, problemWith, read, savedNames, update } from "./storage.js";

/** @typedef {import("./storage.js").Saved} Saved */
/** @typedef {import("./storage.js").Version & {key: string}} Version */
/** @typedef {import("./link.js").Shared & {started: boolean}} Link */

/** Fires `change` after anything that a view should show. */
export class Work extends EventTarget {
  /** What the editor holds. */
  text = "";
  /** The text that is safe to start without being asked. */
  safe = "";
  /** The share link being viewed. Its edits go to the shelf, never over the reader's own. */
  link = /** @type {Link | null} */ (null);
  /** Why the page's share link could not be opened. */
  linkProblem = "";
  #key;

  /** @param {import("./place.js").Place} place @param {string} original */
  constructor(place, original) {
    super();
    this.place = place;
    this.original = original;
    this.#key = keyOf(place.page, place.name);
    this.openOwn();
  }

  get #saved() {
    return read(this.#key).saved;
  }

  get storageProblem() {
    return problemWith(this.#key);
  }

  get originalHasChanged() {
    const { source, original } = this.#saved;
    return source !== null && original !== fingerprint(this.original);
  }

  /**
   * The shelf, newest first, and strays: edits of a figure like this one that is no longer in the
   * page, as happens when an author rewrites inline code.
   * @returns {Version[]}
   */
  get versions() {
    const { page, origin, names } = this.place;
    const strays = savedNames(page)
      .filter((name) => !names.includes(name) && !name.endsWith("+"))
      .filter((name) => name === origin || [..."#~"].some((mark) => name.startsWith(origin + mark)))
      .flatMap((name) => {
        const key = keyOf(page, name);
        const { source, savedAt, shelf } = read(key).saved;
        const versions = source === null ? shelf : [...shelf, { source, savedAt }];
        return versions.map((one) => ({ ...one, key, reason: /** @type {const} */ ("stray") }));
      });
    return [...this.#saved.shelf.map((one) => ({ ...one, key: this.#key })), ...strays]
      .filter(({ source }) => source !== this.text)
      .sort((a, b) => b.savedAt - a.savedAt);
  }

  openOwn() {
    const { source, ran } = this.#saved;
    this.link = null;
    this.text = source ?? this.original;
    this.safe = ran ?? this.original;
    this.announce();
  }

  /** Shows a link's code, or the reader's last edit of it. @param {Link} link */
  openLink(link) {
    const id = fingerprint(link.source);
    this.link = link;
    this.text = this.#saved.shelf.findLast((one) => one.link === id)?.source ?? link.source;
    this.announce();
  }

  /** Records typing. @param {string} text */
  edit(text) {
    const { link, text: before } = this;
    this.text = text;
    this.#update((saved) => {
      if (!link) return this.#saveOwn(saved, before);
      const id = fingerprint(link.source);
      saved.shelf = saved.shelf.filter((one) => one.link !== id || one.source !== before);
      if (text !== link.source) this.#shelve(saved, text, "link", id);
    });
  }

  /** Goes back to the author's text. With a link open, the reader's own work is left as it is. */
  reset() {
    const before = this.text;
    this.text = this.safe = this.original;
    this.#update((saved) => {
      if (!this.link) this.#saveOwn(saved, before);
      if (before !== this.link?.source) this.#shelve(saved, before, "reset");
    });
  }

  /** Makes a text from the shelf or a link the reader's own. @param {string} text */
  adopt(text) {
    this.openOwn();
    const before = this.text;
    this.text = text;
    this.#update((saved) => {
      this.#shelve(saved, before, "replaced");
      this.#saveOwn(saved, before);
    });
  }

  /** @param {Version} version */
  forget({ key, source }) {
    update(key, (saved) => {
      saved.shelf = saved.shelf.filter((one) => one.source !== source);
      if (key !== this.#key && saved.source === source) saved.source = null;
    });
    this.announce();
  }

  /** Notes that a text drew a frame, so a later visit may start it. @param {string} source */
  trust(source) {
    if (source === this.safe) return;
    this.safe = source;
    this.#update((saved) => {
      const isOurs = this.link !== null || saved.source === this.text;
      if (isOurs) saved.ran = this.#unlessOriginal(source);
    });
  }

  /**
   * Notes that a text may be in an endless loop, so a reload must not start it.
   * @param {string} source @returns {boolean} Whether it was trusted until now.
   */
  distrust(source) {
    if (source !== this.safe || source === this.original) return false;
    this.safe = this.original;
    this.#update((saved) => {
      if (saved.ran === source) saved.ran = null;
    });
    return true;
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {(saved: Saved) => void} change */
  #update(change) {
    update(this.#key, change);
    this.announce();
  }

  /** @param {Saved} saved @param {string} before  The text that this tab last saved. */
  #saveOwn(saved, before) {
    if (saved.source !== null && saved.source !== before) this.#shelve(saved, saved.source, "tab");
    // If another tab shelved our text, that copy is now out of date.
    saved.shelf = saved.shelf.filter(
      ({ source, reason }) => source !== this.text && (reason !== "tab" || source !== before),
    );
    if (saved.source === null) saved.original = fingerprint(this.original);
    saved.source = this.#unlessOriginal(this.text);
    saved.ran = saved.source === null ? null : this.#unlessOriginal(this.safe);
    saved.savedAt = Date.now();
  }

  /**
   * @param {Saved} saved
   * @param {string} source
   * @param {Version["reason"]} reason
   * @param {string} [link]
   */
  #shelve(saved, source, reason, link) {
    const isKept = saved.shelf.some((one) => one.source === source && one.link === link);
    if (source === this.original || isKept) return;
    saved.shelf.push({ source, reason, savedAt: Date.now(), link });
  }

  /** @param {string} source */
  #unlessOriginal(source) {
    return source === this.original ? null : source;
  }
}
