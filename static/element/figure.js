// One running figure, without its DOM: its code, control values and clock, and its calls to Python.
// The page keeps all that is needed to open it again, so a restarted worker loses nothing.

import { Clock } from "./clock.js";
import { Emitter } from "./emitter.js";
import { FigureError } from "./failure.js";
import { Inbox } from "./inbox.js";
import { python } from "./python.js";

/** @import { Description, FilesEvent, Frame, SketchEvent, Values } from "./protocol.js" */
/** @import { HostEvents } from "./host.js" */
/** @import { Call } from "./python.js" */

/**
 * @typedef {HostEvents & {
 *   picture: { frame: Frame, pixels: ArrayBuffer },
 *   progress: { fraction: number, label: string, booting: boolean },
 *   playing: { playing: boolean },
 * }} FigureEvents
 */

const KEPT_OUTPUT = 10_000;
const POLISH_DELAY_MS = 200;
const NOT_OPEN = -1;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let figuresMade = 0;

/** @extends {Emitter<FigureEvents>} */
export class Figure extends Emitter {
  code = { source: "", filename: "", base: "" };
  /** @type {Values} */ values = Object.create(null);
  /** @type {Values} The author's, for the first frame: a misfit among them is an error. */
  startingValues = {};
  /** @type {Description | null} */ description = null;
  /** @type {FigureError | null} */ failure = null;
  output = "";
  playing = false;
  clock = new Clock(() => this.#refresh(false));

  #id = ++figuresMade;
  #life = new AbortController();
  signal = this.#life.signal;
  #inbox = new Inbox();
  #generation = NOT_OPEN;
  #started = false;
  #visible = false;
  #keyHeld = false;
  #busy = false;
  #polish = 0;
  #lastDraw = Promise.resolve();
  /** @type {Values} */ #defaults = {};
  /** @type {boolean | null} Null until the reader or a script chooses. */ #wantsToPlay = null;
  /** @type {Call | null} */ #liveCall = null;
  /** @type {"no" | "by the clock" | "by input"} */ #stale = "no";
  /** @type {Map<string, { event: FilesEvent, name: unknown }>} By control. */ #opened = new Map();

  /**
   * @param {string} source
   * @param {Values} [values] Those that do not fit are skipped.
   */
  async run(source, values = {}) {
    if (this.#busy) await this.stop();
    this.#started = true;
    this.code.source = source;
    this.output = "";
    Object.assign(this.values, values);
    for (const key of Object.keys(values)) delete this.#defaults[key];
    this.emit("run", { source });
    const call = this.#frameCall(true, () => {
      this.#generation = NOT_OPEN;
      return { live: true };
    });
    return this.#draw(call).then(
      () => true,
      () => false,
    );
  }

  /**
   * Draws exactly this frame, and leaves the clock stopped there.
   * @param {number} time
   * @param {Values} values
   */
  render(time, values) {
    this.setPlaying(false);
    clearTimeout(this.#polish);
    return this.#draw(this.#frameCall(true, () => ({ live: false, time, values })));
  }

  redraw() {
    return this.#draw(this.#frameCall(true, () => ({ live: true })));
  }

  /** Waits for the frame that shows the input so far. */
  async settle() {
    await this.#lastDraw;
    if (this.#stale === "by input") await this.#lastDraw;
    if (this.#polish) await this.redraw();
    if (this.failure) throw this.failure;
  }

  /** @param {object} request */
  async inspect(request) {
    if (this.#generation !== python.generation) await this.redraw();
    return python.ask(this, { type: "inspect", id: this.#id, request });
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    this.values[key] = this.#inbox.values[key] = value;
    this.#refresh(true);
    this.emit("values", { values: { ...this.values } });
  }

  /** @param {SketchEvent} event */
  send(event) {
    this.#inbox.add(event);
    this.#refresh(true);
  }

  /** @param {boolean} wanted */
  setPlaying(wanted) {
    this.#wantsToPlay = wanted;
    if (!wanted && this.#stale === "by the clock") this.#stale = "no";
    this.#pace();
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.#visible = visible;
    this.#pace();
  }

  /** Resolves once the stopped call has reported its failure. */
  async stop() {
    python.stop(this);
    await new Promise((resolve) => setTimeout(resolve));
  }

  close() {
    this.#life.abort();
    this.silence();
    this.#pace();
    if (this.#started) python.ask(this, { type: "close", id: this.#id }).catch(() => {});
  }

  /** @param {FigureError} failure */
  fail(failure) {
    this.failure = failure;
    this.#print(failure.output);
    this.#pace();
    this.emit("error", /** @type {HostEvents["error"]} */ (failure));
  }

  /** @param {boolean} busy */
  onBusy(busy) {
    this.#busy = busy;
    this.emit("busy", { busy });
  }

  /** @type {import("./python.js").Caller["onProgress"]} */
  onProgress(fraction, label, booting) {
    this.emit("progress", { fraction, label, booting });
  }

  /** Code that hung blocks every figure, so only an explicit request runs it again. */
  get #halted() {
    return !this.#started || ["timeout", "stopped"].includes(this.failure?.type ?? "");
  }

  /**
   * Asks for a live frame. At most one is on its way; what arrives meanwhile shares the next.
   * @param {boolean} byInput
   */
  #refresh(byInput) {
    if (byInput) this.clock.touch();
    if (byInput || this.#stale === "no") this.#stale = byInput ? "by input" : "by the clock";
    if (this.#liveCall) this.#liveCall.urgent ||= byInput;
    else this.#drawWhileStale();
  }

  async #drawWhileStale() {
    while (this.#stale !== "no" && !this.#halted && !this.signal.aborted) {
      const wanted = () => (this.#stale === "no" || this.#halted ? null : { live: true });
      this.#liveCall = this.#frameCall(this.#stale === "by input", wanted);
      await (this.#lastDraw = this.#draw(this.#liveCall).catch(() => {}));
      const mustWait = this.failure || this.clock.resting;
      if (this.failure?.type === "boot" || (mustWait && this.#stale === "by the clock")) {
        this.#stale = "no";
      }
    }
    this.#liveCall = null;
  }

  /** @param {Call} call */
  async #draw(call) {
    try {
      await python.call(call);
    } catch (error) {
      const failure = FigureError.from("python", error);
      if (failure.type !== "request") this.fail(failure);
      throw failure;
    }
  }

  /**
   * @param {boolean} urgent
   * @param {() => { live: boolean, time?: number, values?: Values } | null} decide
   * @returns {Call}
   */
  #frameCall(urgent, decide) {
    /** @type {FilesEvent[]} */
    let drops = [];
    let time = 0;
    let sentAt = 0;
    const prepare = () => {
      if (this.signal.aborted) throw new FigureError("request", "The figure was removed.");
      const wanted = decide();
      if (!wanted) return null;
      const { values, events } = this.#inbox.take();
      const open = this.#generation === python.generation ? undefined : this.#reopen(events);
      drops = events.filter((event) => event.type === "files");
      time = wanted.time ?? this.clock.time;
      sentAt = performance.now();
      this.#stale = "no";
      const request = {
        type: "frame",
        id: this.#id,
        open,
        time,
        live: wanted.live,
        values: { ...(open ? this.startingValues : values), ...wanted.values },
        events: events.map((event) => (event.type === "files" ? { ...event, files: {} } : event)),
      };
      return { request, files: drops.length ? drops.map((drop) => drop.files) : undefined };
    };
    const receive = (/** @type {Frame} */ frame, /** @type {ArrayBuffer} */ pixels) => {
      if (!this.playing) this.clock.time = time;
      this.clock.spent(frame.description ? 0 : performance.now() - sentAt);
      this.#accept(frame, drops);
      this.emit("picture", { frame, pixels });
      this.emit("frame", { time, ms: frame.ms });
    };
    return { caller: this, urgent, prepare, receive };
  }

  /**
   * What Python needs to open this figure as the reader left it.
   * @param {SketchEvent[]} events Gains the drops whose models are still chosen.
   */
  #reopen(events) {
    for (const [key, { event, name }] of this.#opened) {
      if (this.values[key] === name) events.unshift(event);
    }
    // A control left at its default follows the code, should an edit change that default.
    const moved = Object.entries(this.values).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(this.#defaults[key]),
    );
    return { ...this.code, values: Object.fromEntries(moved) };
  }

  /**
   * @param {Frame} frame
   * @param {FilesEvent[]} drops
   */
  #accept(frame, drops) {
    const newer = this.#inbox.values; // the reader has moved these since
    if (frame.defaults) {
      this.#generation = python.generation;
      this.#defaults = frame.defaults;
      this.startingValues = {};
      this.values = Object.create(null);
      for (const key in newer) if (!Object.hasOwn(frame.defaults, key)) delete newer[key];
    }
    for (const event of drops) {
      const name = frame.values[event.key];
      if (name !== undefined) this.#opened.set(event.key, { event, name });
    }
    for (const [key, value] of Object.entries(frame.values)) {
      if (key in newer || value === this.values[key]) delete frame.values[key];
    }
    Object.assign(this.values, frame.values, newer);
    this.description = frame.description ?? this.description;
    this.#keyHeld = frame.busy;
    clearTimeout(this.#polish);
    this.#polish = frame.draft ? window.setTimeout(() => this.#refresh(false), POLISH_DELAY_MS) : 0;
    this.failure = null;
    this.#print(frame.output);
    this.#pace();
  }

  /** @param {string} text */
  #print(text) {
    if (!text) return;
    this.output = (this.output + text).slice(-KEPT_OUTPUT);
    this.emit("output", { text });
  }

  #pace() {
    const well = !this.failure && !this.signal.aborted;
    const wanted = this.#wantsToPlay ?? !(this.description?.paused || reducedMotion.matches);
    const playing = well && wanted && Boolean(this.description?.animated);
    this.clock.run(well && this.#visible && (playing || this.#keyHeld), playing);
    if (playing === this.playing) return;
    this.playing = playing;
    this.emit("playing", { playing });
  }
}
