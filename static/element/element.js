// <raster-lab>: its attributes, life cycle, events and methods. docs/embedding.md is its manual.

import { FigureError } from "./failure.js";
import { Showing } from "./showing.js";
import { lessonPoster } from "./sources.js";
import { View } from "./view.js";
import { unwatch, watch } from "./visibility.js";

/** @import { Values } from "./host.js" */

const SOURCES = ["lesson", "src", "model"];
const TEXTS = [...SOURCES, "alt", "poster", "loading"];
const BOOT_SHARE = 0.8; // of the progress bar

export class RasterLab extends HTMLElement {
  static observedAttributes = [...TEXTS, "editable", "hide-controls", "width", "height"];

  #view = new View(this.attachShadow({ mode: "open", delegatesFocus: true }), {
    retry: () => this.#showing?.retry(),
    inspect: () => this.#showing?.inspector.toggle(),
    edit: () => this.#showing?.editor.toggle(),
  });
  /** @type {Showing | null} */ #showing = null;
  /** @type {Values} What the controls were when the element left the page. */ #kept = {};
  /** @type {PromiseWithResolvers<void>} */ #ready = deferred();
  /** @type {"pending" | "drawn" | "failed"} */ #outcome = "pending";
  #state = "";
  #progress = 0;

  /** Resolves when Python's first frame is on the canvas, and rejects if there will be none. */
  get ready() {
    return this.#ready.promise;
  }

  /** Resolves once the canvas shows all the input so far, and rejects if the figure has failed. */
  get updateComplete() {
    return this.#view.reading.then(() => this.#showing?.figure.settle());
  }

  get loaded() {
    return this.#outcome === "drawn";
  }

  get canvas() {
    return this.#view.screen.canvas;
  }

  /** A copy of the control values, by key. */
  get values() {
    return { ...this.#showing?.figure.values };
  }

  /** The code that is running. */
  get source() {
    return this.#showing?.figure.code.source ?? "";
  }

  get paused() {
    return !this.#showing?.figure.playing;
  }

  play() {
    this.#showing?.figure.setPlaying(true);
  }

  pause() {
    this.#showing?.figure.setPlaying(false);
  }

  async edit() {
    await this.#showing?.editor.open();
  }

  /**
   * Stops the clock and draws this frame; controls that `values` does not name stay as they are.
   * @param {{ time?: number, values?: Values }} [options]
   * @returns {Promise<void>} Resolves once the frame is on the canvas.
   */
  render({ time, values = {} } = {}) {
    if (this.#showing) return this.#showing.render(time, values);
    return Promise.reject(new FigureError("request", "Add the element to the page first."));
  }

  connectedCallback() {
    if (!this.#showing) this.#showAfresh();
  }

  disconnectedCallback() {
    // Moving an element removes it and adds it again at once; that should disturb nothing.
    queueMicrotask(() => {
      if (this.isConnected || !this.#showing) return;
      this.#kept = this.values;
      this.#showing.figure.close();
      this.#showing = null;
      unwatch(this);
      this.#setState("idle");
    });
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} value
   */
  attributeChangedCallback(name, before, value) {
    if (value === before) return;
    if (SOURCES.includes(name)) this.#kept = {};
    if (!this.#showing) return;
    if (SOURCES.includes(name)) return this.#showAfresh();
    if (name === "poster") this.#showPoster();
    this.#applyAttributes();
  }

  #showAfresh() {
    this.#showing?.figure.close();
    this.#expectFrame();
    this.#setState("idle");
    const showing = new Showing(this, this.#view, () => this.#startLoading(), this.#kept);
    const { figure } = (this.#showing = showing);
    this.#kept = {};
    if (this.hasAttribute("paused")) figure.setPlaying(false);
    figure.on("run", () => {
      if (this.#outcome === "failed") this.#startLoading();
      this.#dispatch("sourcechange");
    });
    figure.on("frame", () => this.#succeed());
    figure.on("error", (failure) => this.#fail(/** @type {FigureError} */ (failure)));
    figure.on("progress", ({ fraction, label, booting }) => {
      const total = booting ? BOOT_SHARE * fraction : BOOT_SHARE + 0.19 * fraction;
      this.#view.toolbar.showProgress(fraction, label);
      this.#reportProgress(this.loaded ? fraction : Math.max(total, this.#progress));
    });
    watch(this, { onNear: () => this.#begin(), onVisible: (it) => figure.setVisible(it) });
    this.#showPoster();
    this.#applyAttributes();
  }

  #applyAttributes() {
    const view = this.#view;
    const [width, height] = ["width", "height"].map((name) => Number(this.getAttribute(name)));
    const lesson = this.getAttribute("lesson");
    view.reserve(width > 0 && height > 0 ? height / width : 3 / 4);
    view.screen.setAlt(this.getAttribute("alt") || (lesson ? `Figure: ${lesson}` : "Live figure"));
    view.hideControls(this.getAttribute("hide-controls"));
    view.toolbar.edit.hidden = !this.hasAttribute("editable");
    if (this.getAttribute("loading")?.toLowerCase() === "eager") this.#begin();
  }

  #showPoster() {
    const lesson = this.getAttribute("lesson");
    this.#view.screen.setPoster(this.getAttribute("poster") ?? (lesson && lessonPoster(lesson)));
  }

  #begin() {
    if (this.#state === "idle") this.#showing?.begin().catch(() => {}); // shown through #fail
  }

  #startLoading() {
    if (this.#outcome === "failed") this.#expectFrame();
    this.#setState("loading");
    this.#view.toolbar.showProgress(0, "Loading");
    this.#reportProgress(0);
  }

  #expectFrame() {
    if (this.#outcome !== "pending") this.#ready = deferred();
    this.#outcome = "pending";
  }

  #succeed() {
    if (this.#state === "ready") return;
    this.#setState("ready");
    if (this.loaded) return;
    this.#expectFrame();
    this.#outcome = "drawn";
    this.#ready.resolve();
    this.#reportProgress(1);
    this.#dispatch("load");
  }

  /** @param {FigureError} failure */
  #fail(failure) {
    const { type, message, line } = failure;
    this.#setState("error");
    this.#view.showFailure(failure);
    if (this.#outcome === "pending") {
      this.#outcome = "failed";
      this.#ready.reject(failure);
    }
    this.#dispatch("error", { type, message, line, sourceError: failure });
  }

  /** @param {"idle" | "loading" | "ready" | "error"} state */
  #setState(state) {
    this.dataset.state = this.#state = state;
    if (state !== "error") this.#view.showFailure(null);
  }

  /** @param {number} totalProgress */
  #reportProgress(totalProgress) {
    this.#progress = totalProgress;
    this.#dispatch("progress", { totalProgress });
  }

  /**
   * @param {string} type
   * @param {object} [detail]
   */
  #dispatch(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

// `element.lesson = "cube"` sets the attribute, as `image.src = ...` does.
for (const name of TEXTS) {
  Object.defineProperty(RasterLab.prototype, name, {
    get() {
      return this.getAttribute(name);
    },
    set(value) {
      if (value == null) this.removeAttribute(name);
      else this.setAttribute(name, value);
    },
  });
}

/** @returns {PromiseWithResolvers<void>} One whose rejection nobody has to be waiting for. */
function deferred() {
  /** @type {PromiseWithResolvers<void>} */
  const result = Promise.withResolvers();
  result.promise.catch(() => {});
  return result;
}
