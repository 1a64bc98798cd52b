// The picture: its canvas or its poster, at a size that keeps pixels square and crisp.

import { h } from "./dom.js";

/** @import { Description, Frame } from "./protocol.js" */

const ROOMY = { width: 640, height: 480 }; // a small sketch with no scale is magnified up to this
const SMALLEST_GRID_CELL = 5;

export class Screen {
  canvas = h("canvas", { part: "canvas", role: "img" });
  #grid = h("div", { class: "grid", hidden: true });
  picture = h("div", { class: "picture", hidden: true }, this.canvas, this.#grid);
  #poster = h("img", { class: "poster", part: "poster", hidden: true, draggable: "false" });
  stage = h("div", { class: "stage", part: "stage" }, this.#poster, this.picture);

  // Kept in ordinary memory: frames are written whole, and a GPU would only add an upload.
  #context = /** @type {CanvasRenderingContext2D} */ (
    this.canvas.getContext("2d", { willReadFrequently: true })
  );
  #shape = { ...ROOMY, scale: 1, grid: false };
  #background = "";
  #onShape;

  /** @param {(width: number, height: number, zoom: number) => void} onShape */
  constructor(onShape) {
    this.#onShape = onShape;
    new ResizeObserver(() => this.#fit()).observe(this.stage);
    this.#poster.addEventListener("load", () => {
      if (!this.picture.hidden) return;
      const { naturalWidth: width, naturalHeight: height } = this.#poster;
      this.#reshape({ width, height, scale: 1, grid: false });
      this.#poster.hidden = false;
    });
  }

  /** @param {string} text */
  setAlt(text) {
    this.canvas.ariaLabel = this.#poster.alt = text;
  }

  /** @param {string | null} url Shown until the first frame. */
  setPoster(url) {
    this.#poster.hidden = true;
    if (url) this.#poster.src = url;
    else this.#poster.removeAttribute("src");
  }

  /** @param {Description} description */
  resize({ width, height }) {
    if (this.canvas.width === width && this.canvas.height === height) return;
    Object.assign(this.canvas, { width, height });
    this.#background = ""; // resizing resets the context
  }

  /** @param {Description} description */
  reveal(description) {
    this.#poster.hidden = true;
    this.picture.hidden = false;
    this.#reshape(description);
  }

  /**
   * @param {Frame} frame
   * @param {ArrayBuffer} pixels
   */
  paint({ painted: [x, y, width, height], background }, pixels) {
    const { width: fullWidth, height: fullHeight } = this.#shape;
    const context = this.#context;
    if (width < fullWidth || height < fullHeight) {
      if (background !== this.#background) context.fillStyle = this.#background = background;
      context.fillRect(0, 0, fullWidth, fullHeight);
    }
    if (width <= 0 || height <= 0) return;
    const box = new ImageData(new Uint8ClampedArray(pixels, 0, width * height * 4), width);
    context.putImageData(box, x, y);
  }

  /** @param {{ width: number, height: number, scale: number, grid: boolean }} shape */
  #reshape(shape) {
    this.#shape = shape;
    this.#onShape(shape.width, shape.height, this.#wantedZoom);
    this.#fit();
  }

  get #wantedZoom() {
    const { width, height, scale } = this.#shape;
    if (scale !== 1) return scale;
    return Math.max(1, Math.floor(Math.min(ROOMY.width / width, ROOMY.height / height)));
  }

  #fit() {
    const { width, height, grid } = this.#shape;
    const room = getComputedStyle(this.stage); // unlike a bounding box, it ignores transforms
    const across = parseFloat(room.width) / width;
    const fitting = Math.min(this.#wantedZoom, across, parseFloat(room.height) / height);
    if (!fitting) return; // not displayed
    // A whole number of device pixels to each of ours, unless that would shrink it too much.
    const dots = fitting * devicePixelRatio;
    const whole = Math.floor(dots + 0.01);
    const zoom = (whole >= 0.75 * dots ? whole : dots) / devicePixelRatio;
    const { style, classList } = this.stage;
    style.setProperty("--shown-width", `${width * zoom}px`);
    style.setProperty("--shown-height", `${height * zoom}px`);
    style.setProperty("--cell", `${zoom}px`);
    classList.toggle("reduced", whole < 1);
    this.#grid.hidden = !grid || zoom < SMALLEST_GRID_CELL;
  }
}
