// Ways to take a figure away: as a link, a Python file or a picture.
import { button, h } from "../element/dom.js";
import { makeLink } from "./link.js";

/** @typedef {import("../element/host.js").Host} Host */

/** @param {Blob} blob @param {string} download  The file's name. */
function save(blob, download) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Host} host
 * @param {import("./work.js").Work} work
 * @returns {{buttons: HTMLElement[], panel: HTMLElement}} The panel shows the link once made.
 */
export function createExports(host, work) {
  const stem = host.filename.replace(/^.*\/|\.\w+$/g, "");
  const message = h("span", { role: "status" });
  const field = h("input", { readonly: true, "aria-label": "Share link" });
  const panel = h("div", { class: "editor-link", hidden: true }, message, field);
  field.addEventListener("focus", () => field.select());

  async function share() {
    const values = work.link?.started === false ? work.link.values : host.values;
    field.value = "";
    try {
      field.value = await makeLink(work.place, { source: work.text, values });
      message.textContent = "Copy this link:";
    } catch (error) {
      message.textContent = /** @type {Error} */ (error).message;
    }
    panel.hidden = false;
    field.hidden = !field.value;
    if (field.hidden) return;
    field.focus();
    // Plain HTTP and most iframes have no clipboard; there the selected field has to do.
    await navigator.clipboard?.writeText(field.value).then(
      () => (message.textContent = "Link copied."),
      () => {},
    );
  }

  // The link is a snapshot: put it away once it no longer matches the figure.
  let sharedText = work.text;
  work.addEventListener("change", () => {
    panel.hidden ||= work.text !== sharedText;
    sharedText = work.text;
  });
  host.on("values", () => (panel.hidden = true));

  const saveCode = () => save(new Blob([work.text], { type: "text/x-python" }), `${stem}.py`);
  const savePicture = () => host.canvas.toBlob((blob) => blob && save(blob, `${stem}.png`));
  const buttons = [
    button("editor-share", "Share", share),
    button("editor-download", "Download .py", saveCode),
    button("editor-download", "Download PNG", savePicture),
  ];
  return { buttons, panel };
}
