// The shadow root: it shows one figure at a time, and passes the reader's input to it.

import { Controls } from "./controls.js";
import { h, setText } from "./dom.js";
import { acceptDrops, readAll } from "./drops.js";
import { FigureError } from "./failure.js";
import { Notices } from "./notices.js";
import { Readouts } from "./readouts.js";
import { Screen } from "./screen.js";
import { keepKeysInside, Steering } from "./steering.js";
import { styles } from "./styles.js";
import { Toolbar } from "./toolbar.js";

/** @import { Figure } from "./figure.js" */
/** @import { Description, SketchEvent } from "./protocol.js" */

const RUNNING_OUTPUT_LINES = 6; // an animation may print on every frame
const PANORAMIC = 1.9; // a picture this wide needs the whole width, so the tray goes under it

export class View {
  frame = h("div", { class: "figure", part: "figure" });
  screen = new Screen((width, height, zoom) => {
    this.frame.style.setProperty("--tallness", String(height / width));
    this.frame.style.setProperty("--full-height", `${height * zoom}px`);
    this.frame.classList.toggle("panoramic", width / height > PANORAMIC);
  });
  /** Of the files most recently opened. */ reading = Promise.resolve();
  /** @type {Figure | null} */ #figure = null;
  /** @type {string[] | "all"} */ #hidden = [];
  /** @type {string[]} */ #warnings = [];
  #readouts = new Readouts();
  #output = h("pre", { class: "output", part: "output", hidden: true });
  #tray = h("div", { class: "tray", part: "tray" });
  #notices;
  #controls;
  #steering;

  /**
   * @param {ShadowRoot} root
   * @param {Record<"retry" | "inspect" | "edit", () => void>} actions
   */
  constructor(root, actions) {
    const send = (/** @type {SketchEvent} */ event) => this.#figure?.send(event);
    const { canvas, picture, stage } = this.screen;
    this.#notices = new Notices(actions.retry);
    this.#controls = new Controls(
      {
        send,
        set: (key, value) => this.#figure?.set(key, value),
        openFiles: (key, files) => (this.reading = this.#openFiles(key, files)),
      },
      canvas,
    );
    this.toolbar = new Toolbar({
      ...actions,
      play: () => this.#figure?.setPlaying(!this.#figure.playing),
      stop: () => this.#figure?.stop(),
      expand: () => this.#expand(),
    });

    const contents = h("div", {}, this.#controls.node, this.#readouts.node, this.#output);
    const body = h("div", { class: "main" }, stage, this.#tray);
    this.#tray.append(contents);
    picture.append(this.#controls.handles);
    stage.append(this.#notices.node);
    this.frame.append(body, this.toolbar.node);
    root.adoptedStyleSheets = styles;
    root.append(this.frame);

    keepKeysInside(root);
    this.#steering = new Steering(body, canvas, send);
    const picker = () => this.#figure?.description?.controls.find(({ kind }) => kind === "model");
    acceptDrops(
      /** @type {HTMLElement} */ (root.host),
      this.frame,
      () => Boolean(picker()),
      (items) => (this.reading = this.#openFiles(picker()?.key ?? "", items)),
    );
    const overflow = new ResizeObserver(() => this.#offerExpansion());
    overflow.observe(this.#tray);
    overflow.observe(contents);
  }

  /** @param {Figure} figure */
  show(figure) {
    this.#figure = figure;
    this.#clear();
    figure.on("picture", ({ frame, pixels }) => {
      if (frame.readouts) this.#readouts.show(frame.readouts);
      if (frame.description) this.#describe(frame.description);
      else this.#controls.show(frame.values);
      this.screen.paint(frame, pixels);
      if (frame.warnings) this.#notices.warn((this.#warnings = frame.warnings));
      this.toolbar.showTiming(frame.ms, figure.playing);
    });
    const showOutput = () => {
      const lines = figure.output.trimEnd().split("\n");
      setText(this.#output, lines.slice(figure.playing ? -RUNNING_OUTPUT_LINES : 0).join("\n"));
      this.#output.hidden = !figure.output;
    };
    figure.on("run", showOutput);
    figure.on("output", showOutput);
    figure.on("playing", ({ playing }) => this.toolbar.showPlaying(playing));
    figure.on("busy", ({ busy }) => this.toolbar.offerStop(busy));
  }

  /** @param {FigureError | null} failure */
  showFailure(failure) {
    this.#notices.fail(failure);
    if (failure) this.toolbar.showProgress(null);
  }

  /** @param {string} message */
  warn(message) {
    this.#notices.warn([message]);
  }

  /** @param {string | null} list The `hide-controls` attribute. */
  hideControls(list) {
    this.#hidden = list === "" ? "all" : (list?.split(",").map((name) => name.trim()) ?? []);
    if (this.#figure?.description) this.#describe(this.#figure.description);
  }

  /**
   * The shape of the box, which stays the same whatever Python goes on to draw.
   * @param {number} tallness Height over width.
   */
  reserve(tallness) {
    this.frame.style.setProperty("--reserved-tallness", String(tallness));
  }

  #clear() {
    this.screen.picture.hidden = this.#output.hidden = true;
    this.frame.classList.remove("described");
    this.#controls.describe([], {});
    this.#readouts.show([]);
    this.#notices.warn([]);
    this.toolbar.offerPlay(false);
    this.toolbar.offerStop(false);
    this.toolbar.showPlaying(false);
    this.toolbar.showProgress(null);
  }

  /** @param {Description} description */
  #describe(description) {
    const hidden = this.#hidden;
    const shown = description.controls.filter(({ kind, key, label }) =>
      hidden === "all" ? kind === "point" : !hidden.includes(key) && !hidden.includes(label),
    );
    this.screen.resize(description);
    this.#controls.describe(shown, this.#figure?.values ?? {});
    this.#steering.describe(description.controls);
    this.toolbar.offerPlay(description.animated);
    this.frame.classList.add("described");
    this.screen.reveal(description); // last, when the room left for it is known
  }

  /**
   * @param {string} key
   * @param {import("./drops.js").Item[]} items
   */
  async #openFiles(key, items) {
    const figure = this.#figure;
    try {
      const files = await readAll(items);
      this.#notices.warn(this.#warnings); // Python will not repeat one that was dismissed
      figure?.send({ type: "files", key, files });
    } catch (error) {
      const { message } = FigureError.from("load", error);
      this.warn(`Those files were not opened: ${message}`);
    }
  }

  #expand() {
    const expanded = this.frame.classList.toggle("expanded");
    this.toolbar.expand.ariaExpanded = String(expanded);
    setText(this.toolbar.expand, expanded ? "Less" : "More");
  }

  #offerExpansion() {
    const overflows = this.#tray.scrollHeight > this.#tray.clientHeight + 1;
    this.toolbar.expand.hidden = !overflows && !this.frame.classList.contains("expanded");
    this.#tray.tabIndex = overflows ? 0 : -1; // so that the keyboard can scroll it
  }
}
