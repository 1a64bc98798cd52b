// The worker's end of the page's port (see element/python.js). It only hands messages to and from
// Python. Each object that Python touches in JavaScript costs a proxy, so that is done here.

/**
 * @typedef {{ data: Uint32Array, offset: number, shape: number[], strides: number[] }} Memory
 * @typedef {{ getBuffer(type: "u32"): Memory & { release(): void } }} PythonArray
 * @typedef {(request: string, drops: object[] | undefined) => void} Receiver
 */

/** @type {MessagePort} */
let port;
/** The same buffer goes to and fro, so a frame's pixels are copied once: out of Python's memory. */
let pixels = new ArrayBuffer(0);

/**
 * @param {MessagePort} toPage
 * @param {Receiver} receive Must call `reply` once.
 */
export function serve(toPage, receive) {
  port = toPage;
  port.onmessage = ({ data: [request, buffer, drops] }) => {
    pixels = buffer;
    receive(request, drops);
  };
}

/**
 * @param {string} answer
 * @param {PythonArray} [painted] A box of the canvas, whose rows are sent end to end.
 */
export function reply(answer, painted) {
  if (painted) {
    const box = painted.getBuffer("u32");
    const [height, width] = box.shape;
    if (pixels.byteLength < width * height * 4) pixels = new ArrayBuffer(width * height * 4);
    const copy = new Uint32Array(pixels);
    for (let y = 0, start = box.offset; y < height; y++, start += box.strides[0]) {
      copy.set(box.data.subarray(start, start + width), y * width);
    }
    box.release();
  }
  port.postMessage([answer, pixels], [pixels]);
}

/** @param {string} progress */
export function report(progress) {
  port.postMessage([progress]);
}
