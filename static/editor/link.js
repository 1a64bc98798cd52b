// Share links: code and control values in the URL's fragment. docs/editor.md gives the format.

/** @typedef {import("../element/host.js").Values} Values */
/** @typedef {import("./place.js").Place} Place */
/** @typedef {{source: string, values: Values}} Shared */

const FORMAT = "1";
const MAX_BYTES = 1_000_000;
const TOO_LARGE = "holds more than the 1 MB that a link may carry";

const fields = () => new URLSearchParams(location.hash.slice(1));

/** @param {Place} place @param {Shared} shared */
export async function makeLink(place, shared) {
  const json = new Blob([JSON.stringify(shared)]);
  if (json.size > MAX_BYTES) throw new Error(`This figure ${TOO_LARGE}. Download it instead.`);
  const packed = json.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const url = new URL(location.href);
  url.hash = new URLSearchParams({
    rasterlab: FORMAT,
    figure: place.name,
    position: String(place.names.indexOf(place.name)),
    data: base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""),
  }).toString();
  return url.href;
}

/**
 * Whether the page's address is a share link for this figure. If the figure that it names has gone,
 * the one now in its position stands in, so that the code can still be read.
 * @param {Place} place
 */
export function isLinked({ name, names }) {
  const link = fields();
  const standIn = names[Number(link.get("position"))] ?? names[0];
  const target = names.find((other) => other === link.get("figure")) ?? standIn;
  return link.has("rasterlab") && target === name;
}

/** What the page's address carries. Throws a message for the reader. @returns {Promise<Shared>} */
export async function readLink() {
  const link = fields();
  if (Number(link.get("rasterlab")) > Number(FORMAT)) {
    throw new Error("This link was made by a newer Rasterlab than this page uses.");
  }
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      if ((size += chunk.length) > MAX_BYTES) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const base64 = (link.get("data") ?? "").replaceAll("-", "+").replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
    const json = packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    const { source, values } = await new Response(json).json();
    if (typeof source !== "string") throw new TypeError();
    return { source, values: { ...values } };
  } catch (cause) {
    const damaged = "is damaged or was cut short. Ask for it again, and copy all of it";
    throw new Error(`This link ${size > MAX_BYTES ? TOO_LARGE : damaged}.`, { cause });
  }
}

/** Takes a share link out of the address, so that a reload does not open it again. */
export function dropLink() {
  if (fields().has("rasterlab")) {
    history.replaceState(history.state, "", location.pathname + location.search);
  }
}
