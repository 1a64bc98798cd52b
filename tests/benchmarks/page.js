// Watches a page of live figures while one of their sliders moves.
import { addFigure, median } from "./timing.js";

const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Calls back whenever a frame reaches the figure's canvas. */
function onFrame(figure, callback) {
  const context = figure.canvas.getContext("2d");
  context.putImageData = (image, ...rest) => {
    CanvasRenderingContext2D.prototype.putImageData.call(context, image, ...rest);
    callback(image);
  };
}

/** Milliseconds from an input event until the frame that answers it is on the canvas. */
async function moveSlider(figure, level) {
  const slider = figure.shadowRoot.querySelector("input[type=range]");
  const answered = new Promise((resolve) => onFrame(figure, ({ data }) => {
    if (data[0] === level) resolve(performance.now());
  }));
  const start = performance.now();
  slider.value = level;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  return (await answered) - start;
}

export async function tenFigures(sources) {
  const [still, ...animated] = await Promise.all(sources.map((source) => addFigure({}, source)));
  await wait(1000);

  const frames = animated.map(() => 0);
  animated.forEach((figure, index) => onFrame(figure, () => frames[index]++));
  let [longTasks, longestGap, lastTick] = [0, 0, performance.now()];
  new PerformanceObserver((list) => (longTasks += list.getEntries().length))
    .observe({ type: "longtask" });
  const ticker = setInterval(() => {
    longestGap = Math.max(longestGap, performance.now() - lastTick);
    lastTick = performance.now();
  }, 1);

  const [start, delays] = [performance.now(), []];
  for (let level = 1; level <= 100; level++) {
    delays.push(await moveSlider(still, level));
    await wait(20 + (level % 17));
  }
  clearInterval(ticker);
  const slowestRate = (1000 * Math.min(...frames)) / (performance.now() - start);
  const slow = delays.toSorted((a, b) => a - b)[94];
  return { longTasks, longestGap, median: median(delays), slow, slowestRate };
}
