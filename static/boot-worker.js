// Stands between PyScript and Pyodide in the worker: PyScript imports it as its interpreter.
// It gives both the files that the page downloads meanwhile (see boot-files.js).

const { port1, port2 } = new MessageChannel();
/** @type {((data: any) => void)[]} */
const receivers = [];
port1.onmessage = ({ data }) => receivers.shift()?.(data);
/** @returns {Promise<any>} the page's next message that nothing waits for yet */
const receive = () => new Promise((resolve) => receivers.push(resolve));

/** @type {Promise<string>} */
const interpreter = receive();
/** @type {Promise<[WebAssembly.Module, [string, ArrayBuffer][]]>} */
const core = receive();
/** @type {Promise<[string, ArrayBuffer][]>} */
const packages = receive();
self.postMessage({ boot: "waiting" }, { transfer: [port2] });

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
  const runtime = new URL(".", await interpreter).href;
  const [loader, engine, port] = await Promise.all(
    [await interpreter, `${runtime}pyodide.asm.mjs`, "./worker-port.js"].map((url) => import(url)),
  );

  // Until Python has started, whatever Pyodide and PyScript fetch comes from the page.
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  self.fetch = async (url) => {
    const address = String(url);
    if (address.endsWith(".wasm")) return new Response();
    const [, files] = await core;
    return new Response(new Map(files).get(address) ?? new Map(await packages).get(address));
  };
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const [module] = await core;
    const instance = await WebAssembly.instantiate(module, imports).catch(failed);
    return { module, instance };
  };
  function started() {
    Object.assign(self, { fetch });
    Object.assign(WebAssembly, { instantiateStreaming });
    self.postMessage({ boot: "started" });
  }

  const settings = { ...options, indexURL: runtime, createPyodideModule: engine.default };
  const pyodide = await loader.loadPyodide(settings).catch(failed);
  pyodide.pyimport("on_demand").connect(runtime, fetchNow);
  // PyScript's first program only writes out and imports its own package, which a pack holds
  // compiled already. By then it has put the files of pyscript.toml in place.
  const { runPython } = pyodide;
  pyodide.runPython = () => {
    pyodide.runPython = runPython;
    try {
      runPython("import on_demand, pyscript; on_demand.importer.add('rasterlab')");
    } catch (error) {
      failed(String(error));
    }
  };
  pyodide.registerJsModule("_boot", { failed, started });
  pyodide.registerJsModule("_port", { ...port });
  return pyodide;
}

/**
 * Pyodide and PyScript only log some failures, and would leave the page waiting.
 * @param {Error | string} cause
 * @returns {never}
 */
function failed(cause) {
  self.postMessage({ boot: "failed", cause: typeof cause === "string" ? cause : cause.message });
  throw cause;
}
