// The tray's controls: native, labelled inputs, built from Python's description.

import { arrange, button, h, setText } from "./dom.js";
import { pointWidget } from "./points.js";

/** @import { Control, Values } from "./protocol.js" */

/**
 * @typedef {object} Actions
 * @property {(key: string, value: unknown) => void} set
 * @property {(event: import("./protocol.js").SketchEvent) => void} send
 * @property {(key: string, files: File[]) => void} openFiles
 */

/**
 * @typedef {object} Widget
 * @property {HTMLElement} node
 * @property {(value: any) => void} show
 * @property {HTMLElement} [action] A button, which shares the row of any button just before it.
 * @property {HTMLElement} [handle] Goes over the picture.
 * @property {(control: Control) => void} [update] Takes new limits or options, keeping the focus.
 */

/** @typedef {(control: Control, actions: Actions, canvas: HTMLCanvasElement) => Widget} Builder */

let inputsMade = 0;

/**
 * @param {Control} control
 * @param {HTMLElement} input
 * @param {Node[]} after
 */
function row(control, input, ...after) {
  input.id = `control-${++inputsMade}`;
  const label = h("label", { for: input.id, part: "label" }, control.label);
  return h("div", { class: `control ${control.kind}`, part: "control" }, label, input, ...after);
}

/** @type {Builder} */
function slider(control, actions) {
  const input = h("input", { type: "range", part: "slider" });
  const shown = h("span", { class: "value", part: "value", "aria-hidden": "true" });
  const showText = (/** @type {number} */ value) => {
    const { min, max, step, unit } = control;
    const decimals = Math.max(1, String(step).split(".")[1]?.length ?? 6 * Number(step < 1));
    const number = step % 1 ? value.toFixed(Math.min(decimals, 8)) : +value.toFixed(decimals);
    const text = `${number}${/^\p{L}/u.test(unit) ? " " : ""}${unit}`;
    setText(shown, text);
    if (unit) input.ariaValueText = text;
    input.style.setProperty("--filled", `${(100 * (value - min)) / (max - min)}%`);
  };
  input.addEventListener("input", () => {
    showText(input.valueAsNumber);
    actions.set(control.key, input.valueAsNumber);
  });
  return {
    node: row(control, input, shown),
    update(changed) {
      control = changed;
      Object.assign(input, { min: control.min, max: control.max, step: control.step });
    },
    show(value) {
      input.value = value;
      showText(value);
    },
  };
}

/** @type {Builder} */
function toggle(control, actions) {
  const input = h("input", { type: "checkbox", part: "toggle" });
  input.addEventListener("change", () => actions.set(control.key, input.checked));
  return { node: row(control, input), show: (value) => (input.checked = value) };
}

/** @type {Builder} */
function choice(control, actions) {
  const select = h("select", { part: "choice" });
  select.addEventListener("change", () => actions.set(control.key, select.value));
  return {
    node: row(control, select),
    update: ({ options }) => select.replaceChildren(...options.map((it) => new Option(it, it))),
    show: (value) => (select.value = value),
  };
}

/** @type {Builder} */
function model(control, actions, canvas) {
  const widget = choice(control, actions, canvas);
  const picker = h("input", { type: "file", multiple: true, hidden: true });
  picker.ariaLabel = "Open your own files";
  picker.addEventListener("change", () => {
    if (picker.files?.length) actions.openFiles(control.key, [...picker.files]);
    picker.value = ""; // so that the same file can be opened again
  });
  const open = button("open", "Open…", () => picker.click());
  open.title = "Choose a model with its side files, or drop them, a folder or a zip on the figure";
  widget.node.append(open, picker);
  return widget;
}

/** @type {Builder} */
function press({ key, label }, actions) {
  const action = button("action", label, () => actions.send({ type: "press", key }));
  return { node: h("div", { class: "control button", part: "control" }), action, show() {} };
}

/** @type {Builder} */
function text(control, actions) {
  const area = h("textarea", { rows: 10, spellcheck: "false", wrap: "off" });
  area.autocapitalize = "off";
  area.addEventListener("input", () => actions.set(control.key, area.value));
  return {
    node: row(control, area),
    show(value) {
      if (area.value !== value) area.value = value; // or the caret would jump
    },
  };
}

const KEY_CAPS = new Map(
  Object.entries({ ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space" }),
);

/**
 * Shows which keys work, as buttons that a phone can hold down too.
 * @type {Builder}
 */
function keys(control, actions) {
  const caps = control.keys.map((key) => {
    const cap = h("button", { type: "button", class: "key", part: "button key" });
    cap.append(KEY_CAPS.get(key) ?? (key.length === 1 ? key.toUpperCase() : key));
    const down = () => actions.send({ type: "keydown", key });
    const up = () => actions.send({ type: "keyup", key });
    cap.addEventListener("pointerdown", ({ pointerId }) => {
      cap.setPointerCapture(pointerId);
      down();
    });
    cap.addEventListener("lostpointercapture", up);
    cap.addEventListener("click", ({ detail: clicks }) => {
      if (clicks) return; // only Enter and Space click without a pointer
      down();
      up();
    });
    return cap;
  });
  const attributes = { class: "control keys", part: "control", role: "group" };
  const label = h("span", { part: "label" }, control.label);
  const node = h("div", { ...attributes, "aria-label": control.label }, label, ...caps);
  const show = (/** @type {string[]} */ held) =>
    caps.forEach((cap, index) => cap.classList.toggle("held", held.includes(control.keys[index])));
  return { node, show };
}

/** @type {Partial<Record<Control["kind"], Builder>>} An orbit is worked on the picture itself. */
const BUILDERS = { slider, toggle, choice, model, button: press, text, keys, point: pointWidget };

/** @param {Widget[]} widgets */
function rowsOf(widgets) {
  /** @type {{ node: HTMLElement, buttons: HTMLElement[] }[]} */
  const rows = [];
  for (const { node, action } of widgets) {
    const last = rows.at(-1);
    if (action && last?.buttons.length) last.buttons.push(action);
    else rows.push({ node, buttons: action ? [action] : [] });
  }
  for (const { node, buttons } of rows) if (buttons.length) arrange(node, buttons);
  return rows.map(({ node }) => node);
}

export class Controls {
  node = h("div", { class: "controls", part: "controls" });
  handles = h("div", { class: "handles" });
  /** @type {Map<string, Widget & { signature: string }>} */ #widgets = new Map();
  #actions;
  #canvas;

  /**
   * @param {Actions} actions
   * @param {HTMLCanvasElement} canvas
   */
  constructor(actions, canvas) {
    this.#actions = actions;
    this.#canvas = canvas;
  }

  /**
   * Widgets that still fit are kept, so that an edit or a restart never interrupts a drag.
   * @param {Control[]} controls
   * @param {Values} values
   */
  describe(controls, values) {
    const before = this.#widgets;
    this.#widgets = new Map();
    for (const control of controls) {
      const build = BUILDERS[control.kind];
      if (!build) continue;
      const signature = JSON.stringify([control.kind, control.label, control.keys]);
      let widget = before.get(control.key);
      if (widget?.signature !== signature) {
        widget = { ...build(control, this.#actions, this.#canvas), signature };
        widget.node.dataset.key = control.key;
      }
      widget.update?.(control);
      widget.show(values[control.key]);
      this.#widgets.set(control.key, widget);
    }
    const widgets = [...this.#widgets.values()];
    arrange(this.node, rowsOf(widgets));
    arrange(this.handles, widgets.flatMap((widget) => widget.handle ?? []));
  }

  /** @param {Values} values */
  show(values) {
    for (const key in values) this.#widgets.get(key)?.show(values[key]);
  }
}
