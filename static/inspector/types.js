// What `rasterlab.sketch.inspector.answer` is asked, and what it says. Types only.

/** @typedef {[number, number]} Point In canvas pixels. */

/**
 * `pixel` asks about a pixel; `view` asks for that view, and for the stages.
 * @typedef {{ open?: boolean, pixel?: Point, view?: string }} Question
 */

/** @typedef {{ name: string, value: string, color: string | null }} Fact */

/**
 * One fragment, or one 2D triangle.
 * @typedef {object} Layer
 * @property {string} outcome
 * @property {string} title
 * @property {string} aside
 * @property {string} color
 * @property {string} reason
 * @property {Point[]} corners
 * @property {Fact[]} facts
 */

/**
 * @typedef {object} Pixel
 * @property {Point} at
 * @property {Fact} color
 * @property {string} summary
 * @property {Layer[]} layers Nearest first.
 * @property {number} chosen The layer that matters most.
 */

/**
 * @typedef {object} View
 * @property {{ name: string, label: string, available: boolean }[]} choices
 * @property {string} name
 * @property {string} caption
 * @property {{ width: number, height: number, rgba: string } | null} picture
 */

/** @typedef {{ name: string, count: string, time: string, share: number }} Stage */

/**
 * With `redraw`, the frame must be drawn again before Python can answer.
 * @typedef {{ redraw?: boolean, pixel?: Pixel, view?: View, stages?: Stage[] }} Answer
 */

export {};
