// The editor panel of an editable figure.
import { CodeView } from "./code.js";
import { button, h } from "../element/dom.js";
import { createExports } from "./exports.js";
import { dropLink } from "./link.js";
import { createNotices } from "./notices.js";
import { workOf } from "./startup.js";
import { createVersions } from "./versions.js";

/** @typedef {import("../element/host.js").Host} Host */

const HINT = "Ctrl+Enter runs. Esc, then Tab, leaves the editor.";

/** @param {Host} host @returns {Promise<import("../element/host.js").Panel>} */
export async function mount(host) {
  const sheets = ["editor.css", "syntax.css"].map((name) => new URL(name, import.meta.url));
  await Promise.all(sheets.map(host.addStyles));
  new Editor(host);
  return {
    show() {
      host.element.toggleAttribute("data-editing", true);
      host.container.scrollIntoView({ block: "nearest" });
    },
    hide: () => host.element.removeAttribute("data-editing"),
  };
}

class Editor {
  #host;
  #work;
  #code;
  #notices;
  #runButton = button("editor-run", "Run", () => this.#run());
  #saveState = h("span", {});
  /** The link that the text area was last opened for; undefined before it is first opened. */
  #openedFor = /** @type {import("./work.js").Link | null | undefined} */ (undefined);
  #wasHeldBack;
  /** What Reset replaced, until the reader moves on. */
  #beforeReset = /** @type {{text: string, wasRunning: boolean} | null} */ (null);

  /** @param {Host} host */
  constructor(host) {
    const work = workOf(host);
    this.#host = host;
    this.#work = work;
    this.#wasHeldBack = work.text !== work.safe && work.text !== host.source;
    this.#notices = createNotices(work);

    const exports = createExports(host, work);
    const textArea = h("div", { class: "editor-code" });
    const reset = button("editor-reset", "Reset", () => this.#reset());
    const toolbar = h(
      "div",
      { class: "editor-toolbar" },
      h("div", {}, this.#runButton, reset),
      h("div", {}, ...exports.buttons),
    );
    host.container.append(
      h(
        "div",
        { class: "editor" },
        toolbar,
        exports.panel,
        this.#notices.element,
        textArea,
        ...consolePanes(host),
        createVersions(work, (source) => this.#adopt(source)),
        h("p", { class: "editor-footer" }, h("span", {}, HINT), this.#saveState),
      ),
    );
    this.#code = new CodeView(textArea, host.root, {
      onEdit: (text) => this.#edited(text),
      onRun: () => this.#run(),
    });

    work.addEventListener("change", () => this.#refresh());
    host.on("run", () => this.#code.clearError());
    host.on("error", () => this.#markError());
    host.signal.addEventListener("abort", () => this.#code.destroy());
    this.#refresh();
    this.#markError();
  }

  #refresh() {
    const { link, text, original, storageProblem } = this.#work;
    if (link !== this.#openedFor) {
      this.#openedFor = link;
      this.#beforeReset = null;
      this.#code.open(text);
    }
    const isKept = storageProblem !== "blocked" && storageProblem !== "full";
    const state = isKept ? "Saved in this browser" : "Not saved";
    this.#saveState.textContent = text === original || text === link?.source ? "" : state;
    this.#notices.show({
      wasHeldBack: this.#wasHeldBack,
      undoReset: this.#beforeReset && (() => this.#undoReset()),
      keepLink: () => this.#adopt(this.#work.text),
      leaveLink: () => this.#leaveLink(),
    });
  }

  /** @param {string} text */
  #edited(text) {
    if (text === this.#work.text) return;
    this.#beforeReset = null;
    this.#work.edit(text);
  }

  async #run() {
    const { link, text } = this.#work;
    const drawing = this.#host.run(text, link?.started === false ? link.values : undefined);
    if (link) link.started = true;
    this.#wasHeldBack = false;
    this.#refresh();
    // A link's code never becomes the reader's own by merely running.
    if ((await drawing) && !link && text === this.#host.source) this.#work.trust(text);
  }

  #markError() {
    const { failure, source } = this.#host;
    // A line number means nothing in any other text than the one that ran.
    if (failure?.line && source === this.#work.text) {
      this.#code.markError(failure.line, failure.message);
    }
  }

  #reset() {
    const { text, original } = this.#work;
    if (text !== original) {
      this.#beforeReset = { text, wasRunning: text === this.#host.source && !this.#host.failure };
      this.#wasHeldBack = false;
      this.#work.reset();
      this.#code.replace(original);
    }
    this.#host.run(original);
  }

  #undoReset() {
    if (!this.#beforeReset) return;
    const { text, wasRunning } = this.#beforeReset;
    this.#code.replace(text);
    if (wasRunning) this.#run();
    this.#runButton.focus();
  }

  /** Makes a text the reader's own. It runs when they say so. @param {string} source */
  #adopt(source) {
    dropLink();
    this.#beforeReset = null;
    this.#wasHeldBack = false;
    this.#work.adopt(source);
    this.#code.open(source);
    if (source === this.#host.source && !this.#host.failure) this.#run();
    this.#runButton.focus();
  }

  #leaveLink() {
    dropLink();
    this.#work.openOwn();
    const { text, safe } = this.#work;
    this.#wasHeldBack = text !== safe;
    this.#host.run(safe);
    this.#refresh();
    this.#runButton.focus();
  }
}

/** What the code printed, and its traceback. @param {Host} host */
function consolePanes(host) {
  /** @param {string} name @param {string} label */
  const pane = (name, label) =>
    h("pre", { class: name, "aria-label": label, role: "group", tabindex: 0 });
  const output = pane("editor-output", "Printed output");
  const error = pane("editor-error", "Error");

  function refresh() {
    const { failure } = host;
    error.textContent = failure ? `${failure.message}\n${failure.trace}`.trim() : "";
    error.hidden = !failure;
    output.textContent = host.output;
    output.hidden = !host.output;
    output.scrollTop = output.scrollHeight;
  }
  for (const type of /** @type {const} */ (["run", "output", "error"])) host.on(type, refresh);
  host.on("frame", () => error.hidden || refresh());
  refresh();
  return [error, output];
}
