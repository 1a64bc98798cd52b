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

/** Downloads in the page, so that the line stays busy while the worker starts and boots. */
export class Downloader {
  #received = 0;
  #percent = 0;
  #onProgress;

  /** @param {(fraction: number) => void} onProgress */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /** @param {string} url */
  async bytes(url) {
    const response = await get(url);
    const [bytes] = await Promise.all([response.clone().arrayBuffer(), this.#count(response)]);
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
