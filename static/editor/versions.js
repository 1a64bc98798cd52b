// The list of texts that were put aside, each of which can be read and brought back.
import { button, h } from "../element/dom.js";

/** @typedef {import("./work.js").Version} Version */

const CONFIRM = "Delete for good?";
const REASONS = {
  reset: "Before Reset",
  replaced: "Your earlier version",
  tab: "From another tab",
  link: "Your edit of a shared link",
  stray: "From before this page changed",
};

/** @param {import("./work.js").Work} work @param {(source: string) => void} restore */
export function createVersions(work, restore) {
  const summary = h("summary", {});
  const list = h("ul", {});
  const details = h("details", { class: "editor-versions" }, summary, list);

  /** @param {Version} version */
  function row(version) {
    const when = new Date(version.savedAt).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const remove = button("editor-delete", "Delete", () => {
      if (remove.textContent === CONFIRM) work.forget(version);
      remove.textContent = CONFIRM;
    });
    const label = h("span", {}, `${REASONS[version.reason]}, ${when}`);
    const open = button("editor-restore", "Restore", () => restore(version.source));
    return h("li", {}, label, open, remove);
  }

  let shown = "";
  function refresh() {
    const { versions } = work;
    details.hidden = versions.length === 0;
    if (shown === JSON.stringify(versions)) return;
    shown = JSON.stringify(versions);
    summary.textContent = `Other versions (${versions.length})`;
    list.replaceChildren(...versions.map(row));
  }
  work.addEventListener("change", refresh);
  refresh();
  return details;
}
