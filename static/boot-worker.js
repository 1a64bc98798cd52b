// Stands between PyScript and Pyodide in the worker: PyScript imports it as its interpreter.
// It downloads everything early and side by side, reports progress, and turns the failures that
// Pyodide would only log (and then hang) into messages for boot.js.

// boot.js passes on what pyscript.toml names in this module's own address.
const named = new URL(import.meta.url).searchParams;
const EXPECTED_BYTES = 12.9e6; // only paces the progress bar

/** @param {{boot: string} & Record<string, unknown>} message */
const tell = (message) => self.postMessage(message);
/** @param {unknown} cause */
const failed = (cause) => tell({ boot: "failed", message: `Python could not start. ${cause}` });

/** @type {Map<string, Promise<Response>>} */
const early = new Map();
const realFetch = self.fetch.bind(self);
let received = 0;

/**
 * Starts a download that Pyodide or PyScript will ask for, and resolves when it is complete.
 * @param {string} url
 * @param {Promise<unknown>} [turn] when to start
 */
async function download(url, turn = Promise.resolve()) {
  const response = turn.then(() => realFetch(url));
  early.set(url, response);
  try {
    const copy = (await response).clone();
    if (!copy.ok || !copy.body) throw new Error(copy.statusText);
    const reader = copy.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) count(part.value);
  } catch {
    tell({ boot: "missing", url });
  }
}

/** @param {Uint8Array} bytes */
function count(bytes) {
  const percent = () => Math.floor(95 * Math.min(1, received / EXPECTED_BYTES));
  const before = percent();
  received += bytes.length;
  if (percent() > before) tell({ boot: "progress", fraction: percent() / 100 });
}

self.fetch = (url, options) => {
  const response = early.get(String(url));
  early.delete(String(url));
  return response ?? realFetch(url, options);
};

const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const response = await source;
  const headers = { "Content-Type": "application/wasm" }; // not every server knows
  const typed = response.headers.get("Content-Type") === headers["Content-Type"];
  const result = instantiate(typed ? response : new Response(response.body, { headers }), imports);
  if (response.ok) result.catch(failed);
  return result;
};

// PyScript opens a package cache that we never fill, and fails where storage is blocked, as in
// many cross-site frames. Every request to this stand-in succeeds and finds nothing.
/** @param {unknown} result */
function succeed(result) {
  /** @type {{result: unknown, onsuccess?: (event: object) => void}} */
  const request = { result };
  setTimeout(() => request.onsuccess?.({ target: request }));
  return request;
}
const store = new Proxy({}, { get: () => () => succeed([]) });
const database = { transaction: () => ({ objectStore: () => store }), close() {} };
Object.defineProperty(self, "indexedDB", { value: { open: () => succeed(database) } });

/**
 * Python's `import` cannot wait for a promise, so this request is synchronous.
 * @param {string} url
 */
function fetchNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

/** @param {object} options */
export async function loadPyodide(options) {
  const interpreter = new URL(String(named.get("interpreter")));
  const inRuntime = (/** @type {string} */ name) => new URL(name, interpreter).href;
  /** @param {string} url */
  const load = (url) => import(url).catch(() => tell({ boot: "missing", url }));
  const core = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"].map(inRuntime);
  // The interpreter gets the whole line first, and then boots while the packages arrive.
  const coreArrived = Promise.all(core.map((url) => download(url)));
  for (const url of named.getAll("file")) download(url, coreArrived);
  const [loader, engine] = await Promise.all(
    [interpreter.href, inRuntime("pyodide.asm.mjs")].map(load),
  );
  const settings = { ...options, indexURL: inRuntime("."), createPyodideModule: engine.default };
  const pyodide = await loader.loadPyodide(settings).catch((/** @type {Error} */ cause) => {
    throw new Error(cause.message); // PyScript passes on only real Errors, and an exit is not one
  });
  pyodide.pyimport("on_demand").install(inRuntime("."), fetchNow);
  pyodide.registerJsModule("_boot", { failed, started: () => tell({ boot: "started" }) });
  return pyodide;
}
