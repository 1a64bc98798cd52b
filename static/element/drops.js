// Turns opened or dropped files, or folders of them, into bytes by relative name.

const MOST_BYTES = 640 * 2 ** 20;
const MOST_FILES = 10_000;

/** @typedef {File | FileSystemEntry} Item */

/**
 * @param {HTMLElement} area
 * @param {HTMLElement} highlighted Has the class "dropping" while files hover over the area.
 * @param {() => boolean} wanted
 * @param {(items: Item[]) => void} onDrop
 */
export function acceptDrops(area, highlighted, wanted, onDrop) {
  /** @param {DragEvent} event */
  const claim = (event) => {
    const ours = wanted() && Boolean(event.dataTransfer?.types.includes("Files"));
    if (ours) event.preventDefault();
    highlighted.classList.toggle("dropping", ours && event.type === "dragover");
    return ours;
  };
  area.addEventListener("dragover", claim);
  area.addEventListener("dragleave", claim);
  area.addEventListener("drop", (event) => {
    if (!claim(event) || !event.dataTransfer) return;
    const items = [...event.dataTransfer.items];
    onDrop(items.flatMap((item) => folderIn(item) ?? item.getAsFile() ?? []));
  });
}

/** @param {DataTransferItem} item */
function folderIn(item) {
  const entry = item.webkitGetAsEntry();
  return entry?.isDirectory ? entry : null;
}

/**
 * Refuses too much before reading any of it.
 * @param {Item[]} items
 * @returns {Promise<Record<string, ArrayBuffer>>}
 */
export async function readAll(items) {
  const found = [];
  let bytes = 0;
  for await (const { name, file } of walk(items)) {
    bytes += file.size;
    if (bytes > MOST_BYTES) throw new Error(`they are over the limit of ${MOST_BYTES >> 20} MiB`);
    if (found.length === MOST_FILES) throw new Error(`there are more than ${MOST_FILES} of them`);
    found.push({ name, file });
  }
  const reads = found.map(async ({ name, file }) => [name, await file.arrayBuffer()]);
  return Object.fromEntries(await Promise.all(reads));
}

/**
 * @param {Item[]} items
 * @returns {AsyncGenerator<{ name: string, file: File }>}
 */
async function* walk(items) {
  for (const item of items) {
    if ("size" in item) {
      yield { name: item.name, file: item };
    } else if (item.isFile) {
      const entry = /** @type {FileSystemFileEntry} */ (item);
      const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
      yield { name: entry.fullPath.slice(1), file };
    } else {
      const reader = /** @type {FileSystemDirectoryEntry} */ (item).createReader();
      const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      for (let batch = await next(); batch.length; batch = await next()) yield* walk(batch);
    }
  }
}
