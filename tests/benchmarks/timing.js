// Timing that is fair to all sides: they take turns, so that each meets the same noise.

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Milliseconds a frame for each of {name: async (time) => draws a frame}: the median over rounds
 * of a few frames each. Every side sees the same times, and never one time twice.
 */
export async function takeTurns(sides, { warmUp = 2, rounds = 7, frames = 6, step = 0.11 } = {}) {
  const times = Object.fromEntries(Object.keys(sides).map((name) => [name, []]));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const [name, draw] of Object.entries(sides)) {
      const start = performance.now();
      for (let frame = 1; frame <= frames; frame++) await draw((round * frames + frame) * step);
      if (round >= warmUp) times[name].push((performance.now() - start) / frames);
      await new Promise((resolve) => setTimeout(resolve)); // lets the page paint, off the clock
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, ms]) => [name, median(ms)]));
}

/** Adds a figure to the page, from attributes and perhaps inline Python, and waits for it. */
export async function addFigure(attributes, source) {
  await customElements.whenDefined("raster-lab");
  const figure = document.createElement("raster-lab");
  for (const [name, value] of Object.entries({ loading: "eager", ...attributes })) {
    figure.setAttribute(name, value);
  }
  if (source) {
    const script = document.createElement("script");
    figure.append(Object.assign(script, { type: "text/python", textContent: source }));
  }
  document.body.append(figure);
  await figure.ready;
  return figure;
}

/** Milliseconds a frame for each of {name: control values} in one sketch. */
export async function timeVariants(attributes, variants, options) {
  const figure = await addFigure(attributes);
  const sides = Object.entries(variants).map(([name, values]) => {
    return [name, (time) => figure.render({ time, values })];
  });
  const ms = await takeTurns(Object.fromEntries(sides), options);
  figure.remove();
  return ms;
}

export function pixelsOf(canvas) {
  return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
}

/** Of the pixels that are not black in either picture, the share that are so in both. */
export function overlap(first, second) {
  let [both, either] = [0, 0];
  for (let i = 0; i < first.length; i += 4) {
    const [a, b] = [first, second].map((rgba) => rgba[i] + rgba[i + 1] + rgba[i + 2] > 0);
    both += a && b;
    either += a || b;
  }
  return both / either;
}
