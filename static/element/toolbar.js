// The bar under the picture: play, progress or the frame time, Stop, and the panels' buttons.

import { button, h, setText } from "./dom.js";

const TIMING_PERIOD_MS = 250; // quicker than this, a number cannot be read

export class Toolbar {
  #status = h("span", { class: "status", part: "status", title: "Time to draw a frame" });
  #task = h("span", { class: "status", part: "task", hidden: true });
  #bar = h("progress", { part: "progress", "aria-label": "Loading", hidden: true });
  #play;
  #stop;
  #timedAt = -Infinity;
  #frames = 0;

  /** @param {Record<"play" | "stop" | "expand" | "inspect" | "edit", () => void>} actions */
  constructor(actions) {
    this.#play = button("play", "", actions.play);
    this.#stop = button("stop", "Stop", actions.stop);
    this.expand = button("expand", "More", actions.expand);
    this.inspect = button("inspect", "Inspect", actions.inspect);
    this.edit = button("edit", "Edit", actions.edit);
    this.#play.hidden = this.#stop.hidden = this.expand.hidden = true;
    this.expand.ariaExpanded = this.inspect.ariaExpanded = this.edit.ariaExpanded = "false";
    this.showPlaying(false);
    const buttons = [this.#stop, this.expand, this.inspect, this.edit];
    const attributes = { class: "toolbar", part: "toolbar" };
    this.node = h("div", attributes, this.#bar, this.#play, this.#task, this.#status, ...buttons);
  }

  /** @param {boolean} animated */
  offerPlay(animated) {
    this.#play.hidden = !animated;
  }

  /** @param {boolean} offered */
  offerStop(offered) {
    this.#stop.hidden = !offered;
  }

  /** @param {boolean} playing */
  showPlaying(playing) {
    this.#play.ariaLabel = this.#play.title = playing ? "Pause" : "Play";
    this.#play.classList.toggle("playing", playing);
    this.#timedAt = -Infinity;
  }

  /**
   * @param {number | null} fraction Null when nothing is loading.
   * @param {string} [label]
   */
  showProgress(fraction, label = "") {
    this.#bar.hidden = this.#task.hidden = fraction === null;
    this.#status.hidden = fraction !== null;
    this.#bar.value = fraction ?? 0;
    setText(this.#task, `${label}…`);
    setText(this.#status, "");
    this.#timedAt = -Infinity;
  }

  /**
   * @param {number} ms
   * @param {boolean} playing
   */
  showTiming(ms, playing) {
    if (!this.#bar.hidden) this.showProgress(null);
    const elapsed = performance.now() - this.#timedAt;
    this.#frames += 1;
    if (elapsed < TIMING_PERIOD_MS) return;
    const rate = Math.round((1000 * this.#frames) / elapsed);
    setText(this.#status, `${ms.toFixed(1)} ms${playing && rate ? ` · ${rate} fps` : ""}`);
    this.#timedAt = performance.now();
    this.#frames = 0;
  }
}
