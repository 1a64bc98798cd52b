// Where a figure's code comes from: a lesson, a file, a model, or a script inside the element.

import { FigureError } from "./failure.js";
import { python } from "./python.js";

/**
 * @typedef {object} Origin
 * @property {string} filename
 * @property {(caller: import("./python.js").Caller) => Promise<Code>} fetch
 * @typedef {{ source: string, base: string }} Code `base` is what relative paths resolve against.
 */

const STATIC = new URL("../", import.meta.url);

/** @param {string} lesson */
export function lessonPoster(lesson) {
  const path = lesson.split("/").map(encodeURIComponent).join("/");
  return new URL(`posters/${path}.png`, STATIC).href;
}

/**
 * @param {HTMLElement} element
 * @returns {Origin}
 */
export function originOf(element) {
  const [lesson, src, model] = ["lesson", "src", "model"].map((name) => element.getAttribute(name));
  if (lesson) {
    const base = new URL("models/", STATIC).href;
    return fromPython(`${lastPart(lesson)}.py`, base, { lesson });
  }
  if (src) {
    const url = resolve(src);
    const filename = lastPart(url.pathname) || "figure.py";
    return { filename, fetch: () => download(url) };
  }
  if (model) {
    const url = resolve(model);
    return fromPython("viewer.py", url.href, { model: url.href });
  }
  const inline = element.querySelector('script[type="text/python"]')?.textContent;
  if (inline == null) {
    const remedy = 'Give it a lesson, src or model attribute, or a <script type="text/python">.';
    throw new FigureError("load", `This figure has nothing to draw. ${remedy}`);
  }
  return fromPython("figure.py", document.baseURI, { inline });
}

/**
 * @param {string} filename
 * @param {string} base
 * @param {object} what
 * @returns {Origin}
 */
function fromPython(filename, base, what) {
  const request = { type: "source", ...what };
  return { filename, fetch: async (who) => ({ base, source: await python.ask(who, request) }) };
}

/** @param {URL} url */
async function download(url) {
  python.start(); // it takes longer than the download, so do not wait
  const failure = (/** @type {string} */ cause) =>
    new FigureError("load", `Could not load ${url}: ${cause}.`);
  const response = await fetch(url).catch(() => {
    throw failure("check the connection and, for another site, that it allows CORS");
  });
  if (!response.ok) throw failure(`the server answered ${response.status}; check the src address`);
  if (response.headers.get("Content-Type")?.startsWith("text/html")) {
    throw failure("it is a web page, not Python; check the src address");
  }
  const hasFolder = response.url.startsWith("http");
  return { source: await response.text(), base: hasFolder ? response.url : document.baseURI };
}

/** @param {string} address */
function resolve(address) {
  if (URL.canParse(address, document.baseURI)) return new URL(address, document.baseURI);
  throw new FigureError("load", `“${address}” is not an address.`);
}

/** @param {string} path */
function lastPart(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}
