/** The first match, which must exist. @param {ParentNode} parent @param {string} selector */
export const find = (parent, selector) =>
  /** @type {HTMLElement} */ (parent.querySelector(selector));
