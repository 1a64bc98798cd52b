// The classic sample: cross each row with the three edges, and fillRect every pixel between.
import { addFigure, pixelsOf, takeTurns } from "./timing.js";

function fillTriangle(context, corners) {
  const ys = corners.map(([, y]) => y);
  for (let row = Math.ceil(Math.min(...ys) - 0.5); row + 0.5 < Math.max(...ys); row++) {
    const crossings = [];
    corners.forEach(([x1, y1], i) => {
      const [x2, y2] = corners[(i + 1) % 3];
      const t = (row + 0.5 - y1) / (y2 - y1);
      if (y1 <= row + 0.5 !== y2 <= row + 0.5) crossings.push(x1 + t * (x2 - x1));
    });
    const right = Math.max(...crossings);
    for (let x = Math.ceil(Math.min(...crossings) - 0.5); x + 0.5 < right; x++) {
      context.fillRect(x, row, 1, 1);
    }
  }
}

export async function race() {
  const triangles = await (await fetch("triangles.json")).json();
  const figure = await addFigure({ src: "sketch.py" });
  const canvas = Object.assign(document.createElement("canvas"), { width: 320, height: 200 });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  function theirs(time) {
    context.fillStyle = "black";
    context.fillRect(0, 0, 320, 200);
    for (const numbers of triangles) {
      context.fillStyle = `rgb(${numbers.slice(6)})`;
      fillTriangle(context, [0, 2, 4].map((i) => [numbers[i] + time, numbers[i + 1] + time]));
    }
    context.getImageData(0, 0, 1, 1); // until something reads it, a canvas only takes notes
  }
  const ours = (time) => figure.render({ time });
  const ms = await takeTurns({ ours, theirs }, { warmUp: 1, rounds: 3, frames: 1, step: 0.25 });
  const [a, b] = [figure.canvas, canvas].map((each) => new Uint32Array(pixelsOf(each).buffer));
  return { ...ms, agreement: a.filter((pixel, i) => pixel === b[i]).length / a.length };
}
