// An element's showing of one figure: from finding its source to its first run, with its panels.

import { FigureError } from "./failure.js";
import { Figure } from "./figure.js";
import { PanelSlot } from "./panels.js";
import { originOf } from "./sources.js";

/** @import { Values } from "./host.js" */

export class Showing {
  figure = new Figure();
  originalSource = "";
  /** @type {Promise<void> | null} */ #known = null;
  /** @type {Promise<unknown> | null} The first run. */ #drawn = null;
  #settled = false;
  #onBegin;
  #kept;
  #startup;

  /**
   * @param {HTMLElement} element
   * @param {import("./view.js").View} view
   * @param {() => void} onBegin
   * @param {Values} kept From the last time that the element showed this figure.
   */
  constructor(element, view, onBegin, kept) {
    this.element = element;
    this.view = view;
    this.#onBegin = onBegin;
    this.#kept = kept;
    this.editor = new PanelSlot("edit", this);
    this.inspector = new PanelSlot("inspect", this);
    view.show(this.figure);
    this.#startup = this.#prepare();
  }

  /** Starts loading, unless it has begun. Resolves once the source is known. */
  begin() {
    return (this.#known ??= this.#load());
  }

  retry() {
    if (this.#drawn) return void this.figure.run(this.figure.code.source);
    this.begin().catch(() => {});
  }

  /**
   * @param {number | undefined} time
   * @param {Values} values
   */
  async render(time, values) {
    if (!this.#settled) {
      this.figure.setPlaying(false);
      await this.begin();
      await this.#drawn;
      this.#settled = true;
    }
    await this.figure.render(time ?? this.figure.clock.time, values);
  }

  /** Lets the editor see the figure before it loads, since a share link may point at it. */
  async #prepare() {
    await parsed();
    const { host } = this.editor;
    if (host.signal.aborted || !this.element.hasAttribute("editable")) return null;
    try {
      const startup = await import("../editor/startup.js");
      if (!host.signal.aborted) startup.watch(host);
      return startup;
    } catch {
      return null; // a figure can run without its editor
    }
  }

  async #load() {
    const { figure, element } = this;
    this.#onBegin();
    try {
      await parsed();
      figure.signal.throwIfAborted();
      const { filename, fetch } = originOf(element);
      const authored = startingValues(element);
      figure.code.filename = filename;
      Object.assign(figure.code, await fetch(figure));
      const original = (this.originalSource = figure.code.source);
      const start = await (await this.#startup)?.start(this.editor.host);
      figure.signal.throwIfAborted();
      const source = start?.source ?? original;
      const readers = { ...start?.values, ...this.#kept };
      if (source === original && !Object.keys(readers).length) figure.startingValues = authored;
      this.#drawn = figure.run(source, { ...authored, ...readers });
    } catch (error) {
      const failure = FigureError.from("load", error);
      this.#known = null;
      figure.fail(failure);
      throw failure;
    }
  }
}

/** Waits until the element's children and its other attributes have had time to arrive. */
async function parsed() {
  if (document.readyState !== "loading") return;
  await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
}

/**
 * @param {HTMLElement} element
 * @returns {Values}
 */
function startingValues(element) {
  const text = element.getAttribute("values") || "{}";
  try {
    const values = JSON.parse(text);
    if (values.constructor === Object) return values;
  } catch {
    // reported below
  }
  throw new Error(`The values attribute must be JSON such as {"Rotate Y": 90}, not ${text}`);
}
