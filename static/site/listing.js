// The listing under a lesson. It is filled from the figure itself, so it cannot go out of date.
import { runtimeUrl } from "../boot.js";
import { h } from "../element/dom.js";
import { find } from "./find.js";

/** @param {HTMLElement} listing @param {HTMLElement} element  The lesson's <raster-lab>. */
export function mountListing(listing, element) {
  const figure = /** @type {HTMLElement & {source: string, edit(): void}} */ (element);
  const code = find(listing, "code");
  listing.hidden = true;
  figure.addEventListener("sourcechange", async () => {
    listing.hidden = false;
    code.textContent = figure.source;
    const highlighter = await import(await runtimeUrl("highlight.js"));
    code.replaceChildren(...highlight(figure.source, highlighter));
  });
  find(listing, "button").addEventListener("click", () => {
    figure.edit();
    figure.scrollIntoView();
  });
}

/** @param {string} source @param {typeof import("./highlight.entry.js")} highlighter */
function highlight(source, { parser, classHighlighter, highlightCode }) {
  /** @type {(Node | string)[]} */
  const pieces = [];
  highlightCode(
    source,
    parser.parse(source),
    classHighlighter,
    (text, className) => pieces.push(className ? h("span", { class: className }, text) : text),
    () => pieces.push("\n"),
  );
  return pieces;
}
