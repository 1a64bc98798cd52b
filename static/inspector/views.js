// The choice of view, and the canvas that shows it over the picture.

import { h, paint, setText } from "../element/dom.js";

export class Views {
  chosen = "picture";
  canvas = h("canvas", { class: "inspector-view", hidden: true, "aria-hidden": "true" });
  #choices = h("div", { class: "inspector-choices", role: "radiogroup", "aria-label": "View" });
  #caption = h("p", { class: "inspector-caption" });
  node = h("div", { class: "inspector-views" }, this.#choices, this.#caption);
  /** @type {Map<string, HTMLInputElement>} */
  #inputs = new Map();

  /** @param {() => void} changed */
  constructor(changed) {
    this.#choices.addEventListener("change", (event) => {
      this.chosen = /** @type {HTMLInputElement} */ (event.target).value;
      changed();
    });
  }

  /** @param {import("./types.js").View} view */
  show({ choices, name, caption, picture }) {
    for (const choice of choices) {
      const input = this.#inputs.get(choice.name) ?? this.#add(choice.name, choice.label);
      input.disabled = !choice.available;
    }
    const chosen = this.#inputs.get(this.chosen);
    const checked = chosen?.disabled ? this.#inputs.get(name) : chosen;
    if (checked) checked.checked = true;
    setText(this.#caption, caption);

    this.canvas.hidden = !picture;
    if (picture) paint(this.canvas, picture);
  }

  /**
   * @param {string} name
   * @param {string} label
   */
  #add(name, label) {
    const input = h("input", { type: "radio", name: "inspector-view", value: name });
    this.#inputs.set(name, input);
    this.#choices.append(h("label", {}, input, h("span", {}, label)));
    return input;
  }
}
