// Live read-outs. Most change on every frame, so their nodes are kept and only the text is set.

import { arrange, h, paint, setText } from "./dom.js";

/** @import { Readout } from "./protocol.js" */
/** @typedef {(body: HTMLElement, readout: Readout) => void} Filler */

/** @type {Filler} */
function text(body, readout) {
  setText(body, readout.text);
}

/** @type {Filler} */
function verdict(body, readout) {
  body.role = "status";
  body.classList.toggle("ok", readout.ok);
  setText(body, readout.text);
}

/** @type {Filler} */
function table(body, { rows, label }) {
  const shape = rows.map((row) => row.length).join();
  if (body.dataset.shape !== shape) {
    body.dataset.shape = shape;
    const lines = rows.map((row) => h("tr", {}, ...row.map(() => h("td"))));
    body.replaceChildren(h("table", { "aria-label": label }, h("tbody", {}, ...lines)));
  }
  const cells = body.getElementsByTagName("td");
  rows.flat().forEach((cell, index) => setText(cells[index], cell));
}

/** @type {Filler} */
function code(body, { source, line, label }) {
  if (body.dataset.source !== source) {
    Object.assign(body, { tabIndex: 0, role: "group", ariaLabel: label }).dataset.source = source;
    body.replaceChildren(...source.trimEnd().split("\n").map((text) => h("div", {}, text || " ")));
  }
  body.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = line && body.children[line - 1];
  if (!(current instanceof HTMLElement)) return;
  current.ariaCurrent = "step";
  // Not scrollIntoView, which would scroll the page as well.
  const offset = current.offsetTop - body.scrollTop;
  if (offset < 0 || offset + current.offsetHeight > body.clientHeight) {
    body.scrollTop = current.offsetTop - body.clientHeight / 2;
  }
}

/** @type {Filler} */
function pictures(body, readout) {
  const figures = readout.pictures.map((picture) => {
    const canvas = h("canvas", { role: "img", "aria-label": picture.caption });
    paint(canvas, picture);
    return h("figure", {}, canvas, h("figcaption", {}, picture.caption));
  });
  body.replaceChildren(...figures);
}

/** @type {Record<Readout["kind"], Filler>} */
const FILLERS = { text, number: text, verdict, matrix: table, table, code, pictures };

export class Readouts {
  node = h("div", { class: "readouts", part: "readouts" });
  /** @type {Map<string, { node: HTMLElement, body: HTMLElement, json: string }>} */
  #shown = new Map();

  /** @param {Readout[]} readouts */
  show(readouts) {
    const before = this.#shown;
    this.#shown = new Map();
    const entries = readouts.map((readout) => {
      const key = `${readout.kind} ${readout.label}`;
      const entry = before.get(key) ?? blank(readout);
      this.#shown.set(key, entry);
      return entry;
    });
    arrange(this.node, entries.map((entry) => entry.node));
    entries.forEach((entry, index) => {
      const json = JSON.stringify(readouts[index]);
      if (json !== entry.json) FILLERS[readouts[index].kind](entry.body, readouts[index]);
      entry.json = json;
    });
  }
}

/** @param {Readout} readout */
function blank({ kind, label }) {
  const body = h("div", { class: "body", part: "value" });
  const attributes = { class: `readout ${kind}`, part: "readout", "data-label": label };
  return { node: h("div", attributes, h("span", { part: "label" }, label), body), body, json: "" };
}
