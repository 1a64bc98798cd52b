// Input that Python has not seen yet. It is merged as it arrives, so it never forms a queue.

/** @import { SketchEvent, Values } from "./protocol.js" */

export class Inbox {
  /** @type {Values} */ values = Object.create(null);
  /** @type {SketchEvent[]} */ events = [];

  /** @param {SketchEvent} event */
  add(event) {
    const last = this.events.at(-1);
    if (event.type === "drag" && last?.type === "drag") {
      last.dx += event.dx;
      last.dy += event.dy;
    } else {
      this.events.push(event);
    }
  }

  /** Everything so far, leaving the inbox empty. */
  take() {
    const { values, events } = this;
    this.values = Object.create(null);
    this.events = [];
    return { values, events };
  }
}
