// A table of what each stage of the pipeline handled, and how long it took.

import { h } from "../element/dom.js";

export class Stages {
  #body = h("tbody");
  node = h(
    "table",
    { class: "inspector-stages", hidden: true },
    h("caption", {}, "This frame, stage by stage"),
    h("thead", {}, h("tr", {}, ...["Stage", "Count", "Time"].map((name) => h("th", { scope: "col" }, name)))),
    this.#body,
  );

  /** @param {import("./types.js").Stage[]} stages */
  show(stages) {
    this.node.hidden = !stages.length;
    const rows = stages.map(({ name, count, time, share }) => {
      const row = h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, count), h("td", {}, time));
      row.style.setProperty("--share", String(share));
      return row;
    });
    this.#body.replaceChildren(...rows);
  }
}
