// SVG marks in canvas pixels, shared by the picture's overlay and the magnifier.

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {Node[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * A light line in a dark one, so that it shows on any picture.
 * @param {string} kind
 * @param {string} path
 */
export function mark(kind, path) {
  return svg("g", { class: `inspector-mark ${kind}` }, svg("path", { d: path }), svg("path", { d: path }));
}

/** @param {import("./types.js").Point[]} corners */
export function polygon(corners) {
  return corners.length ? `M${corners.join("L")}Z` : "";
}

/**
 * The pixel under a pointer, in the coordinates of an SVG's view box.
 * @param {SVGSVGElement} drawing
 * @param {MouseEvent} event
 * @returns {import("./types.js").Point}
 */
export function pixelUnder(drawing, event) {
  const shown = drawing.getBoundingClientRect();
  const { x, y, width, height } = drawing.viewBox.baseVal;
  return [
    Math.floor(x + ((event.clientX - shown.left) / shown.width) * width),
    Math.floor(y + ((event.clientY - shown.top) / shown.height) * height),
  ];
}
