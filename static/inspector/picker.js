// Choosing a pixel: on the picture by pointer or arrow keys, or by typing its position.

import { h } from "../element/dom.js";
import { mark, pixelUnder, polygon, svg } from "./drawing.js";

/** @import { Point } from "./types.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LONG_STEP = 10;

export class Picker {
  #canvas;
  #changed;
  #drawing = svg("svg", { preserveAspectRatio: "none", "aria-hidden": "true" });
  #ring = h("span", { class: "inspector-ring" });
  #inputs = [h("input", { type: "number", min: 0 }), h("input", { type: "number", min: 0 })];

  /**
   * @param {import("../element/host.js").Host} host
   * @param {() => void} changed
   */
  constructor(host, changed) {
    this.#canvas = host.canvas;
    this.#changed = changed;
    /** @type {Point} */
    this.at = [host.canvas.width >> 1, host.canvas.height >> 1];
    const label = "Pixel to inspect. Arrow keys move it; with Shift, ten at a time.";
    const role = { class: "inspector-picker", role: "application", tabindex: 0, "aria-label": label };
    this.node = h("div", role, this.#drawing, this.#ring);
    this.fields = h("div", { class: "inspector-position" });

    // A finger picks by tapping, so that dragging it still scrolls the page.
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.pointerType === "touch") return;
      if (event.buttons === 1) this.moveTo(pixelUnder(this.#drawing, event));
    };
    this.node.addEventListener("pointerdown", follow);
    this.node.addEventListener("pointermove", follow);
    this.node.addEventListener("pointerup", (event) => {
      if (event.pointerType === "touch") this.moveTo(pixelUnder(this.#drawing, event));
    });
    this.node.addEventListener("keydown", (event) => {
      if (event.key === "Escape") host.hide();
      const arrow = ARROWS[event.key];
      if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const step = event.shiftKey ? LONG_STEP : 1;
      this.moveTo([this.at[0] + arrow[0] * step, this.at[1] + arrow[1] * step]);
    });
    this.#inputs.forEach((input, axis) => {
      this.fields.append(h("label", {}, axis ? "y" : "x", input));
      input.addEventListener("input", () => {
        if (Number.isNaN(input.valueAsNumber)) return;
        const at = /** @type {Point} */ ([...this.at]);
        at[axis] = Math.floor(input.valueAsNumber);
        this.moveTo(at);
      });
    });
  }

  /** @param {Point} at */
  moveTo(at) {
    const before = String(this.at);
    this.at = at;
    this.fit();
    if (String(this.at) !== before) this.#changed();
  }

  /** Keeps the pixel on the canvas, whose size an edit can change. */
  fit() {
    const { width, height } = this.#canvas;
    this.#drawing.setAttribute("viewBox", `0 0 ${width} ${height}`);
    [width, height].forEach((size, axis) => {
      const value = (this.at[axis] = Math.max(0, Math.min(this.at[axis], size - 1)));
      Object.assign(this.#inputs[axis], { max: size - 1, value });
      this.#ring.style[axis ? "top" : "left"] = `${((value + 0.5) / size) * 100}%`;
    });
  }

  /** @param {Point[]} corners */
  outline(corners) {
    this.#drawing.replaceChildren(mark("triangle", polygon(corners)));
  }
}
