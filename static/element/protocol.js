// The shapes of what passes between the page and Python. Types only: nothing runs here.
// `rasterlab/sketch/protocol.py` explains each field; `rasterlab/hosts/browser` is the other end.

/** @typedef {import("./host.js").Values} Values */

/**
 * A control of any kind. Each kind has only some of the fields after `value`.
 * @typedef {object} Control
 * @property {"slider" | "toggle" | "choice" | "button" | "point" | "text" | "model" | "keys"
 *   | "orbit"} kind
 * @property {string} key
 * @property {string} label
 * @property {any} value
 * @property {any} min A number, or a point's x and y.
 * @property {any} max
 * @property {number} step
 * @property {number} zoom
 * @property {number[]} origin
 * @property {string} unit
 * @property {string[]} options
 * @property {string[]} keys
 */

/**
 * @typedef {object} Description
 * @property {number} width
 * @property {number} height
 * @property {number} scale
 * @property {boolean} grid
 * @property {boolean} animated
 * @property {boolean} paused
 * @property {Control[]} controls
 */

/**
 * @typedef {{ type: "press" | "keydown" | "keyup", key: string }
 *   | { type: "drag", dx: number, dy: number }
 *   | FilesEvent} SketchEvent
 * @typedef {{ type: "files", key: string, files: Record<string, ArrayBuffer> }} FilesEvent
 */

/**
 * A read-out of any kind. Each kind has only some of the fields after `label`.
 * @typedef {object} Readout
 * @property {"text" | "number" | "matrix" | "table" | "code" | "pictures" | "verdict"} kind
 * @property {string} label
 * @property {string} text
 * @property {string[][]} rows
 * @property {string} source
 * @property {number | null} line
 * @property {{ caption: string, width: number, height: number, rgba: string }[]} pictures
 * @property {boolean} ok
 */

/**
 * One frame. The optional fields are left out while they stay the same.
 * @typedef {object} Frame
 * @property {[number, number, number, number]} painted The x, y, width and height of what was
 *   drawn. The pixels that come with the frame are that box, row after row.
 * @property {string} background The colour everywhere else.
 * @property {number} ms
 * @property {boolean} busy
 * @property {boolean} draft
 * @property {string} output
 * @property {Values} values Those that the page does not know yet.
 * @property {Values} [defaults] As the code declares them; sent with its first frame.
 * @property {Description} [description]
 * @property {Readout[]} [readouts]
 * @property {string[]} [warnings]
 */

export {};
