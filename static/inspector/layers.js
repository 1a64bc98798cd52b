// Everything that covered the pixel, as a list. The open entry has its triangle outlined.

import { arrange, h, setText } from "../element/dom.js";

/** @import { Fact, Layer, Pixel, Point } from "./types.js" */

export class Layers {
  color = h("p", { class: "inspector-color" });
  #summary = h("p", { class: "inspector-summary", role: "status" });
  #list = h("ol", { class: "inspector-layers", "aria-label": "What covered this pixel" });
  node = h("div", {}, this.#summary);
  #outline;
  #shown = "";

  /** @param {(corners: Point[]) => void} outline */
  constructor(outline) {
    this.#outline = outline;
  }

  /** @param {Pixel} pixel */
  show(pixel) {
    // An unchanged answer must not close the entry that the reader is looking at.
    if (this.#shown === (this.#shown = JSON.stringify(pixel))) return;
    this.color.replaceChildren(...described(pixel.color));
    setText(this.#summary, pixel.summary);
    const entries = pixel.layers.map((layer, index) => entry(layer, index === pixel.chosen));
    entries.forEach((details, index) => {
      details.addEventListener("toggle", () => {
        if (!details.isConnected) return;
        if (details.open) this.#outline(pixel.layers[index].corners);
        else if (!entries.some((other) => other.open)) this.#outline([]);
      });
    });
    this.#list.replaceChildren(...entries.map((details) => h("li", {}, details)));
    arrange(this.node, entries.length ? [this.#summary, this.#list] : [this.#summary]);
    this.#outline(pixel.layers[pixel.chosen]?.corners ?? []);
  }
}

/**
 * @param {Layer} layer
 * @param {boolean} open
 */
function entry(layer, open) {
  const heading = h(
    "summary",
    {},
    swatch(layer.color),
    h("span", { class: "inspector-outcome", "data-outcome": layer.outcome }, layer.outcome),
    h("span", { class: "inspector-title" }, layer.title),
    h("span", { class: "inspector-aside" }, layer.aside),
  );
  const facts = layer.facts.map((fact) =>
    h("div", {}, h("dt", {}, fact.name), h("dd", {}, ...described(fact))),
  );
  const reason = h("p", {}, layer.reason);
  return h("details", { name: "inspector-layer", open }, heading, reason, h("dl", {}, ...facts));
}

/** @param {Fact} fact */
function described({ value, color }) {
  return color ? [swatch(color), value] : [value];
}

/** @param {string} color */
function swatch(color) {
  const node = h("span", { class: "inspector-swatch" });
  node.style.setProperty("--color", color);
  return node;
}
