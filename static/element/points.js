// A draggable point: a handle over the picture, and its two numbers in the tray.

import { h } from "./dom.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SHIFT_STEPS = 10;

/** @type {import("./controls.js").Builder} */
export function pointWidget(control, actions, canvas) {
  /** @type {number[]} */
  let position = control.value;
  const handle = h("button", { type: "button", class: "handle", part: "handle" });
  handle.title = control.label;
  const fields = ["x", "y"].map((axis) =>
    h("input", { type: "number", "aria-label": `${control.label} ${axis}` }),
  );

  const place = () => {
    const [x, y] = position.map((number, axis) => control.origin[axis] + control.zoom * number);
    handle.style.left = withinReach(x / canvas.width);
    handle.style.top = withinReach(y / canvas.height);
    handle.ariaLabel = `${control.label}, at ${position.join(", ")}. Drag, or use the arrow keys`;
  };
  const show = (/** @type {number[]} */ value) => {
    position = value;
    place();
    fields.forEach((field, axis) => (field.valueAsNumber = position[axis]));
  };
  /** @param {number[]} wanted */
  const moveTo = (wanted) => {
    const { min, max, step } = control;
    const next = wanted.map((number, axis) => {
      const snapped = min[axis] + Math.round((number - min[axis]) / step) * step;
      return +Math.min(Math.max(snapped, min[axis]), max[axis]).toFixed(9);
    });
    if (String(next) === String(position)) return;
    position = next;
    place();
    actions.set(control.key, next);
  };

  let grab = { x: 0, y: 0, position };
  handle.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
    handle.setPointerCapture(pointerId);
    grab = { x: clientX, y: clientY, position };
  });
  handle.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (!handle.hasPointerCapture(pointerId)) return;
    const zoom = (control.zoom * canvas.getBoundingClientRect().width) / canvas.width;
    const [x, y] = grab.position;
    moveTo([x + (clientX - grab.x) / zoom, y + (clientY - grab.y) / zoom]);
    show(position);
  });
  handle.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    if (!direction || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    const distance = control.step * (event.shiftKey ? SHIFT_STEPS : 1);
    moveTo(position.map((number, axis) => number + direction[axis] * distance));
    show(position);
  });
  for (const field of fields) {
    field.addEventListener("input", () => {
      const typed = fields.map((each) => each.valueAsNumber);
      if (typed.every(Number.isFinite)) moveTo(typed);
    });
    field.addEventListener("change", () => show(position));
  }

  const label = h("span", { part: "label" }, control.label);
  return {
    node: h("div", { class: "control point", part: "control" }, label, ...fields),
    handle,
    show,
    update(changed) {
      const { min, max, step } = (control = changed);
      fields.forEach((field, i) => Object.assign(field, { min: min[i], max: max[i], step }));
    },
  };
}

/**
 * The figure cuts off a handle at its edge, so the handle's middle stays just inside.
 * @param {number} fraction
 */
function withinReach(fraction) {
  return `clamp(2px, ${100 * fraction}%, 100% - 2px)`;
}
