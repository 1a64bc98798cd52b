// Errors and warnings. They lie over the picture, so that nothing moves when one appears.

import { button, h, setText } from "./dom.js";

/** @type {Record<string, string>} */
const TITLES = {
  python: "Python error",
  timeout: "This figure took too long",
  stopped: "This figure was stopped",
  load: "This figure could not be loaded",
  boot: "Python could not start",
};

/**
 * @param {string} part
 * @param {string} role
 */
function box(part, role) {
  return h("div", { class: `notice ${part}`, part, role, hidden: true });
}

export class Notices {
  #title = h("strong");
  #message = h("p");
  #trace = h("pre");
  #error = box("error", "alert");
  #list = h("div");
  #warnings = box("warnings", "status");
  node = h("div", { class: "notices", tabindex: 0, hidden: true }, this.#warnings, this.#error);

  /** @param {() => void} retry */
  constructor(retry) {
    const text = h("div", {}, this.#title, this.#message, this.#trace);
    this.#error.append(text, button("retry", "Try again", retry));
    this.#warnings.append(this.#list, button("dismiss", "Dismiss", () => this.warn([])));
  }

  /** @param {import("./failure.js").FigureError | null} failure */
  fail(failure) {
    this.#error.hidden = !failure;
    const place = failure?.line ? ` on line ${failure.line}` : "";
    setText(this.#title, failure ? TITLES[failure.type] + place : "");
    setText(this.#message, failure?.message ?? "");
    setText(this.#trace, failure?.trace ?? "");
    this.#reveal();
  }

  /** @param {string[]} warnings */
  warn(warnings) {
    this.#warnings.hidden = !warnings.length;
    this.#list.replaceChildren(...warnings.map((warning) => h("p", {}, warning)));
    this.#reveal();
  }

  #reveal() {
    this.node.hidden = this.#error.hidden && this.#warnings.hidden;
  }
}
