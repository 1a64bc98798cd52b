// Names a figure so that saved edits and share links find it again. Stored data depends on these
// names (docs/editor.md), so they must never change.

/** A short name for a text: 32-bit FNV-1a of its UTF-8, in base 36. @param {string} text */
export function fingerprint(text) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(36);
}

/**
 * Where a figure's code comes from: `lesson:cube`, `src:a.py`, `inline`.
 * @param {Element} figure
 */
function originOf(figure) {
  // The docs plug-ins publish a block's code as a file whose name changes with it.
  if (figure.hasAttribute("data-inline")) return "inline";
  const attribute = ["lesson", "src", "model"].find((name) => figure.hasAttribute(name));
  return attribute ? `${attribute}:${figure.getAttribute(attribute)}` : "inline";
}

/** @param {Element} figure */
function nameOf(figure) {
  const origin = originOf(figure);
  if (figure.id) return `${origin}#${figure.id}`;
  if (origin !== "inline") return origin;
  // Without its white space, so that re-indenting the page renames nothing.
  const code =
    figure.getAttribute("data-inline") ?? figure.querySelector("script")?.textContent ?? "";
  return `inline~${fingerprint(code.replace(/\s/g, ""))}`;
}

/**
 * @typedef {object} Place
 * @property {string} page  The page's path.
 * @property {string} origin  What `name` starts with.
 * @property {string} name  Unique in the page.
 * @property {string[]} names  Of all the page's editable figures, in order.
 */

/** @param {Element} figure @returns {Place} */
export function placeOf(figure) {
  const root = /** @type {ParentNode} */ (figure.getRootNode());
  const figures = [...new Set([...root.querySelectorAll("raster-lab[editable]"), figure])];
  const names = figures.map(nameOf).map((name, position, all) => {
    const twins = all.slice(0, position).filter((other) => other === name).length;
    return twins ? `${name}~${twins + 1}` : name;
  });
  return {
    page: location.pathname.replace(/index\.html$/, ""),
    origin: originOf(figure),
    name: names[figures.indexOf(figure)],
    names,
  };
}
