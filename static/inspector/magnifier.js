// The pixels round the chosen one, large, with their centres and the triangle's true edges.

import { h } from "../element/dom.js";
import { mark, pixelUnder, polygon, svg } from "./drawing.js";

/** @import { Point } from "./types.js" */

const REACH = 5;
const SIDE = 2 * REACH + 1;

export class Magnifier {
  /** @type {Point} */
  at = [0, 0];
  #canvas = h("canvas", { width: SIDE, height: SIDE });
  #grid = svg("g");
  #triangle = svg("g");
  #drawing = svg("svg", {}, this.#triangle, this.#grid);

  /** @param {(at: Point) => void} pick */
  constructor(pick) {
    const label = "The pixels round the chosen one, magnified";
    const role = { class: "inspector-magnifier", role: "img", "aria-label": label };
    this.node = h("div", role, this.#canvas, this.#drawing);
    this.node.addEventListener("click", (event) => pick(pixelUnder(this.#drawing, event)));

    const borders = Array.from({ length: SIDE }, (_, i) => `M${i} 0V${SIDE}M0 ${i}H${SIDE}`);
    this.#grid.append(
      svg("path", { class: "inspector-grid", d: borders.join("") }),
      mark("chosen", `M${REACH} ${REACH}h1v1h-1Z`),
      mark("centre", `M${REACH + 0.5} ${REACH + 0.5}h0`),
    );
  }

  /** @param {HTMLCanvasElement} source */
  draw(source) {
    const [left, top] = this.at.map((value) => value - REACH);
    this.#drawing.setAttribute("viewBox", `${left} ${top} ${SIDE} ${SIDE}`);
    this.#grid.setAttribute("transform", `translate(${left} ${top})`);
    const context = this.#canvas.getContext("2d");
    context?.clearRect(0, 0, SIDE, SIDE);
    context?.drawImage(source, -left, -top);
  }

  /** @param {Point[]} corners */
  outline(corners) {
    this.#triangle.replaceChildren(mark("triangle", polygon(corners)));
  }
}
