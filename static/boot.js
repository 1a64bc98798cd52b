// Starts Python: PyScript boots Pyodide in a worker, from pyscript.toml.

import { CONFIG, couldNotLoad, fetchConfig, parseConfig, supply } from "./boot-files.js";

const PROGRAM = new URL("boot.py", import.meta.url).href;
const LOADER = new URL("boot-worker.js", import.meta.url).href;

/**
 * @typedef {object} PyScript
 * @property {(file: string, options: object) => Promise<Worker>} PyWorker
 * @property {{main: {onWorker: Set<Function>}, worker: {onBeforeRunAsync: Set<Function>}}} hooks
 */

/** @type {string | undefined} */
let interpreter;
/** @type {Promise<Worker> | undefined} */
let early;
/** @type {((fraction: number) => void) | undefined} */
let report;

/**
 * The address of one of the runtime's files, in the version that pyscript.toml names.
 * @param {string} name
 */
export async function runtimeUrl(name) {
  interpreter ??= (await fetchConfig()).interpreter;
  return new URL(name, interpreter).href;
}

/** For a page that is sure to need Python: starts it without waiting for the figures' scripts. */
export function startEarly() {
  early = boot();
  early.catch(() => {}); // the figure that takes it over shows the failure
}

/**
 * A fresh worker in which `rasterlab.hosts.browser.main()` has run.
 * @param {(fraction: number) => void} [onProgress]
 * @returns {Promise<Worker>} rejects with a message for the reader
 */
export function startWorker(onProgress) {
  const worker = early ?? boot();
  [early, report] = [undefined, onProgress];
  report?.(0);
  return worker;
}

async function boot() {
  if (location.protocol === "file:") {
    throw new Error(
      "Python cannot start from a file:// address. Run `rasterlab serve .` (or any web server) " +
        "in this folder, and open the address that it prints.",
    );
  }
  if (self.origin === "null") {
    throw new Error("Python cannot start in this sandboxed frame: it needs allow-same-origin.");
  }
  const source = await fetchConfig(); // afresh: a restart may come after the site was updated
  interpreter = source.interpreter;
  const frame = document.createElement("iframe");
  frame.style.setProperty("display", "none", "important");
  document.documentElement.append(frame); // not in <body>, which single-page sites replace
  try {
    const [pyscript, config] = await Promise.all([importPyScript(frame), parseConfig(source)]);
    const worker = await Promise.race([runWorker(pyscript, config), firstFailure(frame, PROGRAM)]);
    const terminate = worker.terminate.bind(worker);
    worker.terminate = () => {
      terminate();
      frame.remove();
    };
    return worker;
  } catch (error) {
    frame.remove(); // which ends its worker
    throw error;
  }
}

/**
 * @param {PyScript} pyscript
 * @param {import("./boot-files.js").Config} config
 * @returns {Promise<Worker>}
 */
function runWorker({ PyWorker, hooks }, config) {
  const configURL = new URL("config.txt", CONFIG).href; // only a base for paths: never fetched
  const options = { version: LOADER, config, configURL };
  const started = new Promise((resolve, reject) => {
    hooks.main.onWorker.add((/** @type {unknown} */ _, /** @type {Worker} */ worker) => {
      worker.addEventListener("error", () => {
        reject("Its worker was refused. If this is your page, check its Content-Security-Policy.");
      });
      worker.addEventListener("message", ({ data, ports: [port] }) => {
        if (data?.boot === "waiting") supply(port, config, (done) => report?.(done)).catch(reject);
        if (data?.boot === "failed") reject(data.cause);
        if (data?.boot === "started") resolve(worker);
      });
    });
    PyWorker(PROGRAM, options).catch(reject);
  });
  return started.catch((cause) => {
    throw new Error(`Python could not start. ${cause?.message ?? cause}`);
  });
}

/**
 * Imports PyScript into a hidden frame, where it cannot meet a PyScript of the page's own.
 * @param {HTMLIFrameElement} frame
 * @returns {Promise<PyScript>}
 */
async function importPyScript(frame) {
  const inner = /** @type {Window & Record<symbol, PyScript>} */ (frame.contentWindow);
  inner.document.open(); // gives the frame the page's address, which PyScript resolves against
  inner.document.close();
  // PyScript opens a database that we never use, and fails where storage is blocked.
  Object.defineProperty(inner, "indexedDB", { value: { open: () => ({}) } });
  const script = inner.document.createElement("script");
  script.type = "module";
  script.src = await runtimeUrl("pyscript/core.js");
  inner.document.head.append(script);
  const defined = inner.customElements.whenDefined("py-script");
  await Promise.race([defined, firstFailure(frame, script.src)]);
  const pyscript = inner[Symbol.for("@pyscript/core")];
  pyscript.hooks.worker.onBeforeRunAsync.clear(); // unused, and it would need 'unsafe-eval'
  return pyscript;
}

/**
 * PyScript passes no failed download on, but its frame hears of it.
 * @param {HTMLIFrameElement} frame
 * @param {string} url what it is loading
 * @returns {Promise<never>}
 */
function firstFailure(frame, url) {
  return new Promise((_, reject) => {
    for (const type of ["error", "unhandledrejection"]) {
      frame.contentWindow?.addEventListener(type, () => reject(couldNotLoad(url)), true);
    }
  });
}
