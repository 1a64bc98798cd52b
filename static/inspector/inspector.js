// The Inspect panel. Python decides everything that it says; this file asks, and shows the answers.

import { h, setText } from "../element/dom.js";
import { Layers } from "./layers.js";
import { Magnifier } from "./magnifier.js";
import { Picker } from "./picker.js";
import { Stages } from "./stages.js";
import { Views } from "./views.js";

/** @import { Answer, Question } from "./types.js" */

/**
 * @param {import("../element/host.js").Host} host
 * @returns {import("../element/host.js").Panel}
 */
export function mount(host) {
  let open = false;
  let asking = false;
  /** @type {Question | null} What has changed since the last question. */
  let pending = null;

  const views = new Views(() => ask({ view: views.chosen }));
  const picker = new Picker(host, () => ask({ pixel: picker.at }));
  const magnifier = new Magnifier((at) => picker.moveTo(at));
  const layers = new Layers((corners) => {
    picker.outline(corners);
    magnifier.outline(corners);
  });
  const stages = new Stages();
  const problem = h("p", { class: "inspector-problem", role: "alert" });
  const lens = h("div", { class: "inspector-lens" }, magnifier.node, picker.fields, layers.color);
  const panel = h("div", { class: "inspector" }, views.node, problem);
  panel.append(h("div", { class: "inspector-pixel" }, lens, layers.node), stages.node);

  host.addStyles(new URL("inspector.css", import.meta.url)).then(() => {
    host.overlay.append(views.canvas, picker.node);
    host.container.append(panel);
    picker.node.focus({ preventScroll: true });
  });

  /**
   * Questions are merged while one is out, never queued.
   * @param {Question} question
   */
  async function ask(question) {
    pending = { ...pending, ...question };
    if (asking) return;
    asking = true;
    panel.setAttribute("aria-busy", "true");
    while (pending) {
      const asked = pending;
      pending = null;
      try {
        /** @type {Answer} */
        const answer = await host.inspect(asked);
        if (answer.redraw) await host.redraw();
        else show(answer);
        setText(problem, "");
      } catch (error) {
        setText(problem, error instanceof Error ? error.message : String(error));
      }
    }
    asking = false;
    panel.removeAttribute("aria-busy");
  }

  /** @param {Answer} answer */
  function show({ view, pixel, stages: rows }) {
    if (view) views.show(view);
    if (rows) stages.show(rows);
    if (pixel) {
      magnifier.at = pixel.at;
      layers.show(pixel);
    }
    magnifier.draw(views.canvas.hidden ? host.canvas : views.canvas);
  }

  function refresh() {
    picker.fit();
    ask({ open: true, pixel: picker.at, view: views.chosen });
  }

  host.on("frame", () => open && refresh());

  return {
    show() {
      open = true;
      host.pause();
      picker.node.focus({ preventScroll: true });
      refresh();
    },
    hide() {
      open = false;
      pending = null;
      ask({ open: false });
    },
  };
}
