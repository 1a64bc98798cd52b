// Fetches what Python needs: pyscript.toml, and the large files that it names.

export const CONFIG = new URL("../pyscript.toml", import.meta.url).href;
const EXPECTED_BYTES = 13e6; // only paces the progress bar

/** @typedef {{interpreter: string, files: Record<string, string>}} Config */

/** @param {string} url */
export function couldNotLoad(url) {
  const foreign = new URL(url).origin !== location.origin;
  const check = foreign ? "that server allows CORS" : "the file is published";
  return new Error(
    `Could not load ${url}. Check your connection and reload. ` +
      `If this is your page, check that ${check}.`,
  );
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 */
async function get(url, options) {
  const response = await fetch(url, options).catch(() => undefined);
  if (!response?.ok) throw couldNotLoad(url);
  return response;
}

/** Never taken from the cache unchecked: it names the versions of everything else. */
export async function fetchConfig() {
  const text = await (await get(CONFIG, { cache: "no-cache" })).text();
  const path = /^interpreter *= *"(.+)"/m.exec(text)?.[1];
  if (!path) throw couldNotLoad(CONFIG);
  return { text, interpreter: new URL(path, CONFIG).href };
}

/**
 * Parses pyscript.toml with PyScript's own parser.
 * @param {{text: string, interpreter: string}} source
 * @returns {Promise<Config>}
 */
export async function parseConfig({ text, interpreter }) {
  const url = new URL("pyscript/toml.js", interpreter).href;
  const toml = await import(url).catch(() => Promise.reject(couldNotLoad(url)));
  return toml.parse(text);
}

/**
 * Sends boot-worker.js what it needs. The interpreter gets the whole line first, and then boots
 * while the packs arrive; the page downloads, because a booting worker could not keep that going.
 * @param {MessagePort} port
 * @param {Config} config
 * @param {(fraction: number) => void} onProgress
 */
export async function supply(port, config, onProgress) {
  const downloader = new Downloader(onProgress);
  const interpreter = new URL(config.interpreter, CONFIG).href;
  /**
   * @param {string[]} paths
   * @param {string} base
   */
  function bytesByUrl(paths, base) {
    const urls = paths.map((path) => new URL(path, base).href);
    return Promise.all(urls.map(async (url) => [url, await downloader.bytes(url)]));
  }
  port.postMessage(interpreter);
  const wasm = downloader.wasm(new URL("pyodide.asm.wasm", interpreter).href);
  const library = bytesByUrl(["python_stdlib.zip", "pyodide-lock.json"], interpreter);
  port.postMessage(await Promise.all([wasm, library]));
  port.postMessage(await bytesByUrl(Object.keys(config.files), CONFIG));
}

class Downloader {
  #received = 0;
  #percent = 0;
  #onProgress;

  /** @param {(fraction: number) => void} onProgress */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /**
   * A pack is inflated here, which is quicker than in Python and goes on while Python boots.
   * @param {string} url
   */
  async bytes(url) {
    const response = await get(url);
    let { body } = response.clone();
    if (url.endsWith(".pack")) body &&= body.pipeThrough(new DecompressionStream("deflate"));
    const [bytes] = await Promise.all([new Response(body).arrayBuffer(), this.#count(response)])
      .catch(() => Promise.reject(couldNotLoad(url)));
    return bytes;
  }

  /**
   * Compiles as it arrives, which also lets the browser keep the machine code for next time.
   * @param {string} url
   */
  async wasm(url) {
    const response = await get(url);
    const counted = this.#count(response.clone());
    const headers = { "Content-Type": "application/wasm" }; // not every server knows
    const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
    const source = isTyped ? response : new Response(response.body, { headers });
    const [module] = await Promise.all([WebAssembly.compileStreaming(source), counted]);
    return module;
  }

  /** @param {Response} response */
  async #count(response) {
    const write = (/** @type {Uint8Array} */ chunk) => {
      this.#received += chunk.length;
      const percent = 2 * Math.floor(48 * Math.min(1, this.#received / EXPECTED_BYTES));
      if (percent > this.#percent) this.#onProgress((this.#percent = percent) / 100);
    };
    await response.body?.pipeTo(new WritableStream({ write })).catch(() => {
      throw couldNotLoad(response.url);
    });
  }
}
