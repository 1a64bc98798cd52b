// Everything in the shadow root is built here, from nodes: no text is ever parsed as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} [attributes] `false` leaves one out.
 * @param {(Node | string)[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) node.setAttribute(name, value === true ? "" : String(value));
  }
  node.append(...children);
  return node;
}

/**
 * @param {string} part Its class too.
 * @param {string} label
 * @param {() => void} action
 */
export function button(part, label, action) {
  const node = h("button", { type: "button", class: part, part: `button ${part}` }, label);
  node.addEventListener("click", action);
  return node;
}

/**
 * Writing the same text again would still cost a layout.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Gives `parent` these children, without moving (and so blurring) the ones it has already.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index]);
  });
}

/**
 * @param {HTMLCanvasElement} canvas Takes the picture's size.
 * @param {{ width: number, height: number, rgba: string }} picture Its bytes are in base64.
 */
export function paint(canvas, { width, height, rgba }) {
  const text = atob(rgba);
  const image = new ImageData(width, height);
  for (let i = 0; i < text.length; i++) image.data[i] = text.charCodeAt(i);
  Object.assign(canvas, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
}
