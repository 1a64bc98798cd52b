// Starts Python: PyScript boots Pyodide in a worker, from pyscript.toml.

import { CONFIG, Downloader, couldNotLoad, fetchConfig, parseConfig } from "./boot-files.js";

const PROGRAM = new URL("boot.py", import.meta.url).href;
const LOADER = new URL("boot-worker.js", import.meta.url).href;

/**
 * @typedef {object} PyScript
 * @property {(file: string, options: object) => Promise<Worker>} PyWorker
 * @property {{main: {onWorker: Set<Function>}, worker: {onBeforeRunAsync: Set<Function>}}} hooks
 */

/** @type {string | undefined} */
let interpreter;

/**
 * The address of one of the runtime's files, in the version that pyscript.toml names.
 * @param {string} name
 */
export async function runtimeUrl(name) {
  interpreter ??= (await fetchConfig()).interpreter;
  return new URL(name, interpreter).href;
}

/**
 * A fresh worker in which `rasterlab.hosts.browser.main()` has run.
 * @param {(fraction: number) => void} [onProgress]
 * @returns {Promise<Worker>} rejects with a message for the reader
 */
export async function startWorker(onProgress = () => {}) {
  if (location.protocol === "file:") {
    throw new Error(
      "Python cannot start from a file:// address. Run `rasterlab serve .` (or any web server) " +
        "in this folder, and open the address that it prints.",
    );
  }
  if (self.origin === "null") {
    throw new Error("Python cannot start in this sandboxed frame: it needs allow-same-origin.");
  }
  onProgress(0);
  const source = await fetchConfig(); // afresh: a restart may come after the site was updated
  interpreter = source.interpreter;
  const config = parseConfig(source);
  const files = download(interpreter, config, new Downloader(onProgress));

  const frame = document.createElement("iframe");
  frame.style.setProperty("display", "none", "important");
  document.documentElement.append(frame); // not in <body>, which single-page sites replace
  try {
    const [worker] = await Promise.all([runWorker(frame, config, files), files.core, files.packages]);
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
 * What boot-worker.js needs, in two parts. The interpreter gets the whole line first, and then
 * boots while the packages arrive.
 * @param {string} interpreter
 * @param {Promise<import("./boot-files.js").Config>} config
 * @param {Downloader} downloader
 */
function download(interpreter, config, downloader) {
  /** @param {string[]} urls */
  const bytesOf = (urls) => Promise.all(urls.map(async (url) => [url, await downloader.bytes(url)]));
  const beside = (/** @type {string} */ name) => new URL(name, interpreter).href;
  const core = Promise.all([
    downloader.wasm(beside("pyodide.asm.wasm")).catch(couldNotStart),
    bytesOf(["python_stdlib.zip", "pyodide-lock.json"].map(beside)),
  ]);
  const packages = Promise.all([config, core]).then(([{ files }]) => {
    return bytesOf(Object.keys(files).map((path) => new URL(path, CONFIG).href));
  });
  return { interpreter, core, packages };
}

/**
 * @param {unknown} cause
 * @returns {never}
 */
function couldNotStart(cause) {
  throw new Error(`Python could not start. ${Object(cause).message ?? cause}`);
}

/**
 * @param {HTMLIFrameElement} frame
 * @param {Promise<import("./boot-files.js").Config>} config
 * @param {ReturnType<typeof download>} files
 * @returns {Promise<Worker>}
 */
async function runWorker(frame, config, files) {
  const { PyWorker, hooks } = await importPyScript(frame);
  const configURL = new URL("config.txt", CONFIG).href; // only a base for paths: never fetched
  const options = { version: LOADER, config: await config, configURL };
  const started = new Promise((resolve, reject) => {
    hooks.main.onWorker.add((/** @type {unknown} */ _, /** @type {Worker} */ worker) => {
      worker.addEventListener("error", () => {
        reject("Its worker was refused. If this is your page, check its Content-Security-Policy.");
      });
      worker.addEventListener("message", ({ data, ports: [port] }) => {
        if (data?.boot === "waiting") handOver(files, port).catch(reject);
        if (data?.boot === "failed") reject(data.cause);
        if (data?.boot === "started") resolve(worker);
      });
    });
    PyWorker(PROGRAM, options).catch(reject);
  });
  return Promise.race([started.catch(couldNotStart), firstFailure(frame, PROGRAM)]);
}

/**
 * @param {ReturnType<typeof download>} files
 * @param {MessagePort} port
 */
async function handOver(files, port) {
  for (const part of [files.interpreter, files.core, files.packages]) port.postMessage(await part);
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
