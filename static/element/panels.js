// The editor and the inspector: modules that cost nothing until their button is pressed.

import { h } from "./dom.js";

/** @import { Host, Panel } from "./host.js" */

const MODULES = { edit: "../editor/editor.js", inspect: "../inspector/inspector.js" };

/**
 * @typedef {object} Owner
 * @property {HTMLElement} element
 * @property {import("./view.js").View} view
 * @property {import("./figure.js").Figure} figure
 * @property {string} originalSource
 * @property {() => Promise<void>} begin Starts the figure; resolves once its source is known.
 */

export class PanelSlot {
  #name;
  #button;
  #owner;
  /** @type {Promise<Panel | void> | null} */ #mounted = null;

  /**
   * @param {keyof typeof MODULES} name
   * @param {Owner} owner
   */
  constructor(name, owner) {
    this.#name = name;
    this.#owner = owner;
    this.#button = owner.view.toolbar[name];
    this.host = this.#makeHost();
    owner.figure.signal.addEventListener("abort", () => {
      this.hide();
      this.host.container.remove();
      this.host.overlay.remove();
    });
  }

  toggle() {
    return this.host.container.hidden ? this.open() : this.hide();
  }

  async open() {
    const { host } = this;
    try {
      const [module] = await Promise.all([import(MODULES[this.#name]), this.#owner.begin()]);
      if (host.signal.aborted) return;
      if (!host.container.isConnected) this.#owner.view.frame.append(host.container);
      if (!host.overlay.isConnected) this.#owner.view.screen.picture.append(host.overlay);
      const wasHidden = host.container.hidden;
      this.#reveal(true);
      const panel = await (this.#mounted ??= Promise.resolve(module.mount(host)));
      if (wasHidden) panel?.show?.();
    } catch (error) {
      if (host.signal.aborted || host.failure) return; // the figure's own error is showing
      this.#owner.view.warn(`The panel could not be opened. ${error}`);
    }
  }

  async hide() {
    if (this.host.container.hidden) return;
    const parts = [this.host.container, this.host.overlay];
    if (parts.some((part) => part.matches(":focus-within"))) this.#button.focus();
    this.#reveal(false);
    (await this.#mounted)?.hide?.();
  }

  /** @param {boolean} shown */
  #reveal(shown) {
    this.host.container.hidden = this.host.overlay.hidden = !shown;
    this.#button.ariaExpanded = String(shown);
  }

  /** @returns {Host} */
  #makeHost() {
    const owner = this.#owner;
    const { element, figure, view } = owner;
    const root = /** @type {ShadowRoot} */ (element.shadowRoot);
    return {
      element,
      root,
      container: h("div", { class: `panel ${this.#name}-panel`, part: "panel", hidden: true }),
      overlay: h("div", { class: "overlay", hidden: true }),
      canvas: view.screen.canvas,
      signal: figure.signal,
      get originalSource() { return owner.originalSource; },
      get filename() { return figure.code.filename; },
      get source() { return figure.code.source; },
      get values() { return { ...figure.values }; },
      get failure() { return /** @type {Host["failure"]} */ (figure.failure); },
      get output() { return figure.output; },
      run: (source, values) => figure.run(source, values),
      stop: () => void figure.stop(),
      pause: () => figure.setPlaying(false),
      redraw: () => figure.redraw(),
      inspect: (request) => figure.inspect(request),
      on: (type, listener) => figure.on(type, listener),
      open: () => this.open(),
      hide: () => void this.hide(),
      addStyles: (url) => link(root, url),
    };
  }
}

/**
 * @param {ShadowRoot} root
 * @param {URL} url
 * @returns {Promise<void>}
 */
async function link(root, url) {
  if ([...root.querySelectorAll("link")].some(({ href }) => href === url.href)) return;
  const sheet = root.appendChild(h("link", { rel: "stylesheet", href: url.href }));
  await new Promise((resolve) => (sheet.onload = sheet.onerror = resolve));
}
