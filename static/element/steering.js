// Dragging the picture and holding keys. The wheel and vertical swipes are left to the page.

/** @import { Control, SketchEvent } from "./protocol.js" */

/** Keys that a focused input or button needs for itself. */
const INPUT_KEYS = /^(Arrow|Page|Home$|End$|Enter$| $)/;
const FIELDS = "input, textarea, select, [contenteditable]";

export class Steering {
  /** @type {Set<string>} */ #keys = new Set();
  /** @type {Set<string>} */ #held = new Set();
  /** @type {{ id: number, x: number, y: number } | null} */ #pointer = null;
  #orbits = false;
  #canvas;
  #send;

  /**
   * @param {HTMLElement} area Keys count while the focus is anywhere in it.
   * @param {HTMLCanvasElement} canvas
   * @param {(event: SketchEvent) => void} send
   */
  constructor(area, canvas, send) {
    this.#canvas = canvas;
    this.#send = send;
    area.addEventListener("keydown", (event) => this.#press(event));
    area.addEventListener("keyup", (event) => this.#release(keyName(event)));
    area.addEventListener("focusout", () => this.#held.forEach((key) => this.#release(key)));
    canvas.addEventListener("pointerdown", (event) => this.#grab(event));
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("lostpointercapture", () => (this.#pointer = null));
  }

  /** @param {Control[]} controls */
  describe(controls) {
    this.#keys = new Set(controls.flatMap((control) => control.keys ?? []));
    this.#orbits = controls.some((control) => control.kind === "orbit");
    this.#canvas.classList.toggle("orbits", this.#orbits);
    this.#canvas.tabIndex = this.#keys.size ? 0 : -1;
    this.#canvas.ariaDescription = this.#orbits ? "Drag, or use the arrow keys, to turn" : null;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = keyName(event);
    if (!this.#keys.has(key) || key === "Tab" || !this.#isForSketch(event)) return;
    event.preventDefault();
    if (this.#held.has(key)) return;
    this.#held.add(key);
    this.#send({ type: "keydown", key });
  }

  /** @param {KeyboardEvent} event */
  #isForSketch({ target, key, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return false;
    if (target === this.#canvas) return true;
    if (target.matches(".key")) return key !== "Enter" && key !== " ";
    return !INPUT_KEYS.test(key) && !target.matches("textarea, select, [type=number], .overlay *");
  }

  /** @param {string} key */
  #release(key) {
    if (this.#held.delete(key)) this.#send({ type: "keyup", key });
  }

  /** @param {PointerEvent} event */
  #grab({ pointerId, clientX, clientY, button }) {
    if (!this.#orbits || button !== 0 || this.#pointer) return;
    this.#canvas.setPointerCapture(pointerId);
    this.#pointer = { id: pointerId, x: clientX, y: clientY };
  }

  /** @param {PointerEvent} event */
  #drag({ pointerId, clientX, clientY }) {
    const last = this.#pointer;
    if (last?.id !== pointerId) return;
    const zoom = this.#canvas.clientWidth / this.#canvas.width;
    this.#pointer = { id: pointerId, x: clientX, y: clientY };
    this.#send({ type: "drag", dx: (clientX - last.x) / zoom, dy: (clientY - last.y) / zoom });
  }
}

/**
 * The page sees only <raster-lab> as a key's target, so its shortcuts (arrows to turn the page,
 * "/" to search) would fire while the reader types or steers in here.
 * @param {ShadowRoot} root
 */
export function keepKeysInside(root) {
  for (const type of ["keydown", "keypress", "keyup"]) {
    root.addEventListener(type, (event) => {
      const { key, target, defaultPrevented } = /** @type {KeyboardEvent} */ (event);
      const typed = target instanceof Element && target.matches(FIELDS);
      if (defaultPrevented || (typed && key !== "Escape" && key !== "Tab")) event.stopPropagation();
    });
  }
}

/** @param {KeyboardEvent} event */
function keyName({ key }) {
  return key.length === 1 ? key.toLowerCase() : key;
}
