// embed.html: its query holds the attributes of one <raster-lab>.

import "../rasterlab.js";
import { h } from "./dom.js";

const ATTRIBUTES = "lesson src model editable alt poster values hide-controls paused".split(" ");

const query = new URLSearchParams(location.search);
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const theme = query.get("theme");
if (theme === "light" || theme === "dark") document.documentElement.style.colorScheme = theme;

// Anyone can write a link to this page, and code from a link must never run unasked.
const src = URL.parse(query.get("src") ?? "", location.href);
if (src?.origin !== location.origin || src.protocol !== location.protocol) {
  const refusal = "This page runs only code from its own site: src must be a file beside it.";
  main.append(h("p", { role: "alert" }, refusal));
} else {
  const figure = document.createElement("raster-lab");
  for (const [name, value] of query) {
    if (ATTRIBUTES.includes(name)) figure.setAttribute(name, value);
  }
  main.append(figure);
}
