// What a panel (the editor, the inspector) is given to work with. Types only: nothing runs here.
//
// A panel is a module that the element imports the first time its button is pressed:
//
//     export function mount(host) { ...; return { show() {}, hide() {} }; }
//
// Editable figures also import `editor/startup.js`. Its functions get the editor's own host:
// `watch` as soon as the figure is in the page, and `start` once its source is known.
//
//     export function watch(host) { ... }
//     export function start(host) { ...; return { source, values }; }

/** @typedef {Record<string, unknown>} Values Control values, by key. */

/**
 * Why a figure has no new picture.
 * @typedef {object} Failure
 * @property {"python" | "timeout" | "stopped" | "load" | "boot"} type The code raised; it made no
 *   progress for too long; Stop was pressed; its source could not be fetched; Python did not start.
 * @property {string} message
 * @property {number | null} line In the reader's own source, from 1.
 * @property {string} trace The reader's own frames, or "".
 */

/**
 * @typedef {object} HostEvents
 * @property {{ source: string }} run This source is about to run, also on the first start.
 * @property {{ time: number, ms: number }} frame A frame is on the canvas.
 * @property {{ text: string }} output What one run or frame printed; never empty.
 * @property {Failure} error The last good picture stays on the canvas.
 * @property {{ values: Values }} values The reader changed a control.
 * @property {{ busy: boolean }} busy This figure has held Python for half a second, or let it go.
 */

/**
 * @typedef {object} Host
 * @property {HTMLElement} element The `<raster-lab>`.
 * @property {ShadowRoot} root
 * @property {HTMLElement} container This panel's own box under the figure, hidden while closed.
 * @property {HTMLCanvasElement} canvas At the sketch's resolution.
 * @property {HTMLElement} overlay This panel's own layer, exactly over the canvas and hidden while
 *   closed. It ignores the pointer until given `pointer-events: auto`; pointer and key events
 *   that start inside it never reach the sketch.
 * @property {string} filename Such as `cube.py`.
 * @property {string} originalSource As the author wrote it; empty until `start` is called.
 * @property {string} source The text most recently run.
 * @property {Values} values A copy of the current control values.
 * @property {Failure | null} failure What is wrong now, for a panel that opens after the event.
 * @property {string} output The last lines printed since the latest run began.
 * @property {(source: string, values?: Values) => Promise<boolean>} run Runs new code, keeping
 *   the control values that `values` does not name. True once it has drawn; false if it failed.
 * @property {() => void} stop Ends this figure's running code, by restarting Python.
 * @property {() => void} pause Stops the clock.
 * @property {() => Promise<void>} redraw Draws the current frame again.
 * @property {(request: object) => Promise<any>} inspect Resolves with the JSON that
 *   `rasterlab.sketch.inspector.answer(figure, request)` returns, or rejects with an Error.
 * @property {(url: URL) => Promise<void>} addStyles Links a style sheet into the shadow root.
 * @property {() => Promise<void>} open Opens this panel once the source is known, as its button
 *   would, and starts a lazy figure.
 * @property {() => void} hide Closes this panel.
 * @property {AbortSignal} signal Aborted when the element moves on to another figure.
 * @property {import("./emitter.js").Emitter<HostEvents>["on"]} on
 */

/**
 * What `mount` may return. `show` is called after mounting and on each reopening.
 * @typedef {{ show?: () => void, hide?: () => void }} Panel
 */

/**
 * What `start` may return; anything left out is as the author had it.
 * @typedef {{ source?: string, values?: Values }} Start
 */

export {};
