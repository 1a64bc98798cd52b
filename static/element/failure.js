/** @typedef {import("./host.js").Failure["type"] | "request"} FailureType */

/** Why a call to Python failed. A "request" is the caller's fault, and leaves the figure well. */
export class FigureError extends Error {
  name = "RasterlabError";

  /**
   * @param {FailureType} type
   * @param {string} message
   * @param {{ line?: number | null, trace?: string, output?: string }} [details]
   */
  constructor(type, message, { line = null, trace = "", output = "" } = {}) {
    super(message);
    this.type = type;
    this.line = line;
    this.trace = trace;
    this.output = output;
  }

  /**
   * @param {FailureType} type For anything that is not a FigureError yet.
   * @param {unknown} error
   */
  static from(type, error) {
    if (error instanceof FigureError) return error;
    return new FigureError(type, error instanceof Error ? error.message : String(error));
  }
}
