// A figure's time, and when it may ask for its next frame. A stopped clock holds no timer at all.

const SLOW_MS = 20;
const LONGEST_STEP_MS = 1000;
const RECENT_MS = 400;

/** @type {Set<Clock>} */
const running = new Set();
let lastInputAt = -Infinity;

export class Clock {
  time = 0;
  #tick;
  #request = 0;
  #advancing = false;
  #lastTick = 0;
  #cost = 0;
  #finishedAt = 0;
  #inputAt = -Infinity;

  /** @param {() => void} tick Called once an animation frame, while there is time for one. */
  constructor(tick) {
    this.#tick = tick;
  }

  /**
   * @param {boolean} ticking
   * @param {boolean} advancing A held key needs frames even while the time stands still.
   */
  run(ticking, advancing) {
    this.#advancing = advancing;
    if (ticking === running.has(this)) return;
    if (ticking) {
      running.add(this);
      this.#lastTick = performance.now();
      this.#request = requestAnimationFrame(this.#onFrame);
    } else {
      running.delete(this);
      cancelAnimationFrame(this.#request);
    }
  }

  /** @param {number} ms How long this figure's last frame kept Python from the others. */
  spent(ms) {
    this.#cost = ms;
    this.#finishedAt = performance.now();
  }

  /** The reader is working this figure's controls, so slow neighbours should hold back. */
  touch() {
    lastInputAt = this.#inputAt = performance.now();
  }

  #onFrame = (/** @type {number} */ now) => {
    this.#request = requestAnimationFrame(this.#onFrame);
    const step = Math.min(Math.max(now - this.#lastTick, 0), LONGEST_STEP_MS);
    this.#lastTick = now;
    if (this.#advancing) this.time += step / 1000;
    if (!this.resting) this.#tick();
  };

  /** A slow figure leaves two thirds of the time to quick ones, and most of it to one in use. */
  get resting() {
    if (this.#cost < SLOW_MS) return false;
    const now = performance.now();
    const rested = (now - this.#finishedAt) / this.#cost;
    if (now - lastInputAt < RECENT_MS) return this.#inputAt !== lastInputAt && rested < 20;
    return rested < 2 && [...running].some((other) => other.#cost < this.#cost / 2);
  }
}
