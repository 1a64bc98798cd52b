// The one Python worker that all figures share: its start, its queue and its watchdog.
//
// One call is in the worker at a time, as one message each way. Both carry the same pixel buffer,
// which is handed over rather than copied, so a frame allocates nothing of any size.

import { startWorker } from "../boot.js";
import { FigureError } from "./failure.js";

const TICK_MS = 500; // a call that lasts for one is busy
const PATIENCE_MS = 10_000;
const ABANDONED_PATIENCE_MS = 3_000; // nobody is left to press Stop
const DOWNLOAD_PATIENCE_MS = 300_000; // Python's downloads block it, and cannot report progress

/**
 * @typedef {object} Caller
 * @property {AbortSignal} signal Aborted once it wants no more answers.
 * @property {(busy: boolean) => void} onBusy
 * @property {(fraction: number, label: string, booting: boolean) => void} onProgress
 */

/**
 * @typedef {object} Call
 * @property {Caller} caller
 * @property {boolean} urgent Someone is waiting, so it goes before animation frames.
 * @property {() => { request: object, files?: object[] } | null} prepare Runs at the last moment,
 *   so that it sends the newest input. Null means there is nothing left to ask.
 * @property {(reply: any, pixels: ArrayBuffer) => unknown} receive The pixels are only on loan.
 */

/** @typedef {Call & PromiseWithResolvers<any>} Waiting */

class Python {
  /** Counts restarts: what was opened in an earlier generation is gone. */
  generation = 0;
  /** @type {Worker | null} */ #worker = null;
  /** @type {MessagePort | null} */ #port = null;
  /** @type {Waiting[]} */ #queue = [];
  /** @type {Waiting | null} */ #current = null;
  #starting = false;
  #pixels = new ArrayBuffer(0);
  #watchdog = 0;
  #silentMs = 0;
  #downloading = false;
  #busy = false;

  /**
   * @param {Call} call
   * @returns {Promise<any>} What `receive` returned.
   */
  call(call) {
    /** @type {Waiting} */
    const waiting = Object.assign(call, Promise.withResolvers());
    this.#queue.push(waiting);
    this.#sendNext();
    return waiting.promise;
  }

  /**
   * A call whose request is known already, and whose reply is plain JSON.
   * @param {Caller} caller
   * @param {object} request
   */
  ask(caller, request) {
    return this.call({ caller, urgent: true, prepare: () => ({ request }), receive: (it) => it });
  }

  /**
   * Ends the caller's running code, if there is any. Only a new worker can do that.
   * @param {Caller} caller
   */
  stop(caller) {
    if (this.#current?.caller === caller) this.#restart(new FigureError("stopped", "Stopped."));
  }

  async start() {
    if (this.#worker || this.#starting) return;
    this.#starting = true;
    try {
      this.#connect(await startWorker(this.#reportBoot));
    } catch (error) {
      for (const call of this.#queue.splice(0)) call.reject(FigureError.from("boot", error));
    }
    this.#starting = false;
    this.#sendNext();
  }

  #reportBoot = (/** @type {number} */ fraction) => {
    const callers = new Set(this.#queue.map((call) => call.caller));
    for (const caller of callers) caller.onProgress(fraction, "Starting Python", true);
  };

  /** @param {Worker} worker */
  #connect(worker) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => this.#hear(JSON.parse(data[0]), data[1]);
    worker.addEventListener("error", ({ message }) => {
      if (worker !== this.#worker) return;
      this.#restart(new FigureError("python", `Python crashed and was restarted. ${message}`));
    });
    worker.postMessage("connect", [port2]);
    this.#worker = worker;
    this.#port = port1;
  }

  #sendNext() {
    while (!this.#current && this.#queue.length) {
      if (!this.#port) return void this.start();
      const firstUrgent = this.#queue.findIndex((call) => call.urgent);
      const [call] = this.#queue.splice(Math.max(firstUrgent, 0), 1);
      try {
        const message = call.prepare();
        if (!message) {
          call.resolve(undefined);
          continue;
        }
        const text = JSON.stringify(message.request);
        this.#port.postMessage([text, this.#pixels, message.files], [this.#pixels]);
        this.#watch(call);
      } catch (error) {
        call.reject(FigureError.from("request", error));
      }
    }
  }

  /**
   * @param {any} message Progress, or the end of the current call.
   * @param {ArrayBuffer} pixels
   */
  #hear(message, pixels) {
    const call = this.#current;
    if (!call) return;
    if (message.progress) {
      const { fraction, label, downloading } = message.progress;
      this.#silentMs = 0;
      this.#downloading = downloading;
      return call.caller.onProgress(fraction, label, false);
    }
    this.#pixels = pixels;
    try {
      const { error } = message;
      if (error) throw new FigureError(error.type, error.message, error);
      call.resolve(call.receive(message.reply, pixels));
    } catch (error) {
      call.reject(error);
    }
    this.#finish();
  }

  /** @param {Waiting} call */
  #watch(call) {
    this.#current = call;
    this.#silentMs = 0;
    this.#downloading = false;
    // Counting ticks, not reading a clock, spares a call that only slept with the computer.
    this.#watchdog = window.setInterval(() => {
      this.#silentMs += TICK_MS;
      if (!this.#busy) call.caller.onBusy((this.#busy = true));
      let patience = this.#downloading ? DOWNLOAD_PATIENCE_MS : PATIENCE_MS;
      if (call.caller.signal.aborted) patience = ABANDONED_PATIENCE_MS;
      if (this.#silentMs < patience) return;
      const advice = this.#downloading ? "A download never finished." : "Is there an endless loop?";
      const message = `Stopped after ${patience / 1000} seconds without progress. ${advice}`;
      this.#restart(new FigureError("timeout", message));
    }, TICK_MS);
  }

  #finish() {
    clearInterval(this.#watchdog);
    if (this.#busy) this.#current?.caller.onBusy((this.#busy = false));
    this.#current = null;
    this.#sendNext();
  }

  /** @param {FigureError} reason For the call that was running; the others simply wait. */
  #restart(reason) {
    this.#worker?.terminate();
    this.#port?.close();
    this.#worker = this.#port = null;
    this.#pixels = new ArrayBuffer(0);
    this.generation += 1;
    this.#current?.reject(reason);
    this.#finish();
    this.start(); // so that it is warm by the time the reader has mended the code
  }
}

export const python = new Python();
