// What an editable figure does without its editor: it starts from saved work, opens share links,
// and keeps track of which of the reader's code is safe to start on the next visit.
import { isLinked, readLink } from "./link.js";
import { placeOf } from "./place.js";
import { Work } from "./work.js";

/** @typedef {import("../element/host.js").Host} Host */

/** @type {WeakMap<Host, Work>} */
const works = new WeakMap();

/** The reader's work on a figure whose source is known. @param {Host} host */
export function workOf(host) {
  const work = works.get(host) ?? beginWork(host);
  works.set(host, work);
  return work;
}

/** Brings the figure into view whenever the page's address is a link to it. @param {Host} host */
export function watch(host) {
  async function reveal() {
    if (!isLinked(placeOf(host.element))) return;
    host.element.scrollIntoView();
    if (works.has(host)) {
      const values = await openLink(workOf(host), host.source);
      if (values) host.run(host.source, values);
    }
    await host.open();
    host.container.scrollIntoView({ block: "nearest" });
  }
  addEventListener("hashchange", reveal, { signal: host.signal });
  reveal();
}

/** @param {Host} host @returns {Promise<import("../element/host.js").Start>} */
export async function start(host) {
  const work = workOf(host);
  const values = isLinked(work.place) ? await openLink(work, work.safe) : undefined;
  return { source: work.safe, values };
}

/**
 * Shows a link's code without running it. If that code is running anyway, there is nothing to
 * approve, and the link's control values are returned to be applied at once.
 * @param {Work} work @param {string} running
 */
async function openLink(work, running) {
  try {
    const shared = await readLink();
    const started = shared.source === running;
    work.linkProblem = "";
    work.openLink({ ...shared, started });
    return started ? shared.values : undefined;
  } catch (error) {
    work.linkProblem = /** @type {Error} */ (error).message;
    work.announce();
    return undefined;
  }
}

/** @param {Host} host */
function beginWork(host) {
  // The editor ends every line with \n, and an untouched text must still equal the original.
  const work = new Work(placeOf(host.element), host.originalSource.replace(/\r\n?/g, "\n"));
  const markEdited = () => host.element.toggleAttribute("data-edited", work.text !== work.original);
  work.addEventListener("change", markEdited);
  markEdited();

  // A slow frame cannot be told from an endless loop until it ends.
  let suspect = "";
  host.on("busy", ({ busy }) => {
    if (busy && work.distrust(host.source)) suspect = host.source;
  });
  host.on("frame", () => {
    if (suspect === host.source) work.trust(suspect);
    suspect = "";
  });
  return work;
}
