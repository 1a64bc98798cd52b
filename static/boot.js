// Starts Python: PyScript boots Pyodide in a worker, from pyscript.toml.

const CONFIG = new URL("../pyscript.toml", import.meta.url).href;
const PROGRAM = new URL("boot.py", import.meta.url).href;

/**
 * @typedef {object} PyScript
 * @property {(file: string, options: object) => Promise<Worker>} PyWorker
 * @property {{main: {onWorker: Set<Function>}, worker: {onBeforeRunAsync: Set<Function>}}} hooks
 */

/** @typedef {{interpreter: string, files: Record<string, string>}} Config */

/** @type {string | undefined} */
let configText;

/** Never taken from the cache unchecked: it names the versions of everything else. */
async function fetchConfig() {
  const response = await fetch(CONFIG, { cache: "no-cache" }).catch(() => undefined);
  if (!response?.ok) throw new Error(couldNotLoad(CONFIG));
  return response.text();
}

/**
 * The address of one of the runtime's files, in the version that pyscript.toml names.
 * @param {string} name
 */
export async function runtimeUrl(name) {
  configText ??= await fetchConfig();
  const interpreter = /^interpreter *= *"(.+)"/m.exec(configText)?.[1];
  if (!interpreter) throw new Error(`${CONFIG} is not Rasterlab's: it names no interpreter.`);
  return new URL(name, new URL(interpreter, CONFIG)).href;
}

/** @returns {Promise<Config>} */
async function parseConfig() {
  const url = await runtimeUrl("pyscript/toml.js");
  const toml = await import(url).catch(() => Promise.reject(new Error(couldNotLoad(url))));
  return toml.parse(configText);
}

/** @param {string} url */
function couldNotLoad(url) {
  const foreign = new URL(url).origin !== location.origin;
  const advice = foreign
    ? "Check your connection and reload. If this is your page, that server must allow CORS."
    : "Check your connection and reload. If this is your page, check that the file is published.";
  return `Could not load ${url}. ${advice}`;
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
      frame.contentWindow?.addEventListener(type, () => reject(new Error(couldNotLoad(url))), true);
    }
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
 * @param {PyScript} pyscript
 * @param {Config} config
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<Worker>}
 */
function runWorker({ PyWorker, hooks }, config, onProgress) {
  return new Promise((resolve, reject) => {
    hooks.main.onWorker.add((/** @type {unknown} */ _, /** @type {Worker} */ worker) => {
      worker.addEventListener("error", () => {
        reject(new Error("The browser would not start Python's worker. If this is your page, " +
          "check its Content-Security-Policy."));
      });
      worker.addEventListener("message", ({ data }) => {
        if (data?.boot === "progress") onProgress(data.fraction);
        if (data?.boot === "missing") reject(new Error(couldNotLoad(data.url)));
        if (data?.boot === "failed") reject(new Error(data.message));
        if (data?.boot === "started") resolve(worker);
      });
    });
    const loader = new URL("boot-worker.js", import.meta.url);
    const name = (/** @type {string} */ key, /** @type {string} */ path) =>
      loader.searchParams.append(key, new URL(path, CONFIG).href);
    name("interpreter", config.interpreter);
    for (const path of Object.keys(config.files)) name("file", path);
    const configURL = new URL("config.txt", CONFIG).href; // only a base for paths: never fetched
    const options = { version: loader.href, config, configURL };
    PyWorker(PROGRAM, options).catch((cause) => {
      reject(new Error(`Python could not start. ${cause?.message ?? cause}`));
    });
  });
}

/**
 * A fresh worker in which `rasterlab.hosts.browser.main()` has run.
 * @param {(fraction: number) => void} [onProgress]
 * @returns {Promise<Worker>} rejects with a message for the reader
 */
export async function startWorker(onProgress = () => {}) {
  if (location.protocol === "file:") {
    throw new Error("Python cannot start from a file:// address. Run `rasterlab serve` " +
      "(or any web server) in this folder, and open the address that it prints.");
  }
  if (self.origin === "null") {
    throw new Error("Python cannot start in this sandboxed frame: it needs allow-same-origin.");
  }
  onProgress(0);
  configText = await fetchConfig(); // a restart may come after the site was updated
  const frame = document.createElement("iframe");
  frame.style.setProperty("display", "none", "important");
  document.documentElement.append(frame); // not in <body>, which single-page sites replace
  try {
    const [pyscript, config] = await Promise.all([importPyScript(frame), parseConfig()]);
    const worker = await Promise.race([
      runWorker(pyscript, config, onProgress),
      firstFailure(frame, PROGRAM),
    ]);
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
