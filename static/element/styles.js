// The element's frame and layout. It is a module, not a .css file, so that it applies at once.
//
// The height of `.main` follows from the element's width and attributes alone. What Python says
// later only rearranges its inside, so the page around it never shifts.

import { traySheet } from "./tray-styles.js";

const sheet = new CSSStyleSheet();
sheet.replaceSync(/* css */ `
:host {
  display: block;
  box-sizing: border-box;
  width: 100%;
  min-width: 0;
  max-width: 1040px;
  margin-block: 24px;
  container-type: inline-size;
  contain-intrinsic-inline-size: 642px;

  --accent-or-default: var(--rasterlab-accent, light-dark(#c8371a, #ff7a59));
  --background-or-default: var(--rasterlab-background, light-dark(#faf7f1, #161412));
  --surface-or-default: var(--rasterlab-surface, light-dark(#f1ece2, #211e1b));
  --text-or-default: var(--rasterlab-text, light-dark(#1f1b16, #ece6dc));
  --muted-or-default: var(--rasterlab-muted, light-dark(#675f54, #a69d90));
  --border-or-default: var(--rasterlab-border, light-dark(#ddd5c7, #38332d));
  --radius-or-default: var(--rasterlab-radius, 10px);
  --font-or-default: var(--rasterlab-font, system-ui, sans-serif);
  --mono-or-default: var(--rasterlab-mono, ui-monospace, "SF Mono", Menlo, Consolas, monospace);
}
:host([hidden]), [hidden] { display: none !important; }

.figure {
  --rasterlab-accent: var(--accent-or-default);
  --rasterlab-background: var(--background-or-default);
  --rasterlab-surface: var(--surface-or-default);
  --rasterlab-text: var(--text-or-default);
  --rasterlab-muted: var(--muted-or-default);
  --rasterlab-border: var(--border-or-default);
  --rasterlab-radius: var(--radius-or-default);
  --rasterlab-font: var(--font-or-default);
  --rasterlab-mono: var(--mono-or-default);

  --tallness: var(--reserved-tallness);
  --full-height: 480px;
  --stage-width: 100cqw;
  --stage-height: var(--rasterlab-height, min(100cqw * var(--reserved-tallness), 480px));
  --tray-height: var(--rasterlab-tray, 140px);
  --main-height: calc(var(--stage-height) + var(--tray-height));
  --picture-height: min(var(--stage-width) * var(--tallness), var(--full-height));

  position: relative;
  overflow: clip;
  border-radius: var(--rasterlab-radius);
  box-shadow: 0 0 0 1px var(--rasterlab-border);
  background: var(--rasterlab-background);
  color: var(--rasterlab-text);
  font: 13px/1.4 var(--rasterlab-font);
  letter-spacing: normal;
  text-align: start;
  text-indent: 0;
  white-space: normal;
}
:host([hide-controls=""]) .figure { --tray-height: 0px; }
:host([hide-controls=""]) .tray { display: none; }
.figure.dropping { box-shadow: 0 0 0 3px var(--rasterlab-accent); }
.dropping .stage::after {
  content: "Drop a model with its side files, a folder or a zip";
  position: absolute;
  inset: 0;
  display: grid;
  place-items: center;
  padding: 24px;
  background: color-mix(in srgb, var(--rasterlab-background) 88%, transparent);
  font-size: 16px;
  text-align: center;
  pointer-events: none;
}

/* The picture above, the tray below. */
.main {
  display: flex;
  flex-direction: column;
  height: var(--main-height);
}
.stage {
  position: relative;
  --room: min(var(--stage-height), var(--main-height) - var(--tray-height));
  flex: 0 0 min(100cqw * var(--tallness), var(--room));
  min-width: 0;
  background: var(--rasterlab-stage, #1d1b19);
}
.tray {
  flex: 1 1 0;
  min-height: 0;
  overflow: hidden auto;
  scrollbar-width: thin;
  scrollbar-color: var(--rasterlab-muted) transparent;
}
.figure:not(.described) .tray { visibility: hidden; }
.described .tray:not(:has(.control, .readout, .output:not([hidden]))) { display: none; }
:host([hide-controls=""]) .stage,
.described .main:not(:has(.control, .readout, .output:not([hidden]))) .stage { flex-grow: 1; }

@container (width < 520px) {
  .figure { --tray-height: var(--rasterlab-tray, 172px); }
}

/* Grown, by its attribute or by the More button, it is as tall as its contents. */
:host([grow]) .main, .expanded .main { height: auto; }
:host([grow]) .stage, .expanded .stage { flex-basis: auto; height: var(--picture-height); }
:host([grow]) .tray, .expanded .tray { flex-basis: auto; }
.expanded { --picture-height: min(var(--stage-width) * var(--tallness), var(--stage-height)); }

/* Where there is room, the tray goes beside the picture. */
@container (width >= 896px) {
  .figure { --main-height: var(--stage-height); }
  .figure:not(.panoramic) {
    --tray-width: clamp(256px, 100cqw - 640px, 400px);
    --stage-width: calc(100cqw - var(--tray-width));
    .main { flex-direction: row; }
    .stage { flex: 1 1 0; }
    .tray { flex: 0 0 var(--tray-width); }
  }
  :host([grow]) .figure:not(.panoramic) .stage, .expanded:not(.panoramic) .stage {
    position: sticky;
    top: 0;
  }
}

.picture, .poster {
  position: absolute;
  inset: 0;
  width: var(--shown-width);
  height: var(--shown-height);
  margin: auto;
  background: var(--rasterlab-background); /* shows through a transparent sketch */
  image-rendering: pixelated;
}
.reduced > * { image-rendering: auto; }
.picture > canvas { display: block; width: 100%; height: 100%; outline: none; }
.picture > canvas.orbits { cursor: grab; touch-action: pan-y pinch-zoom; user-select: none; }
.picture > canvas.orbits:active { cursor: grabbing; }
.picture:has(> canvas:focus-visible)::after {
  content: "";
  position: absolute;
  inset: 0;
  box-shadow: inset 0 0 0 2px var(--rasterlab-accent), inset 0 0 0 3px #fff;
  pointer-events: none;
}
.grid, .handles, .overlay { position: absolute; inset: 0; pointer-events: none; }
.grid {
  background:
    linear-gradient(to right, #8884 1px, transparent 0) 0 0 / var(--cell) 100%,
    linear-gradient(to bottom, #8884 1px, transparent 0) 0 0 / 100% var(--cell);
}
.handle {
  position: absolute;
  z-index: 1;
  width: 40px;
  height: 40px;
  margin: -20px;
  padding: 11px;
  border: 0;
  outline: none;
  background: none;
  cursor: move;
  touch-action: none;
  pointer-events: auto;
}
.handle::before {
  content: "";
  display: block;
  height: 100%;
  border-radius: 50%;
  box-shadow: inset 0 0 0 2px #fff, 0 0 0 1.5px #000a;
}
.handle:hover::before { background: #fff5; }
.handle:focus-visible::before { outline: 2px solid var(--rasterlab-accent); outline-offset: 2px; }

.notices {
  position: absolute;
  z-index: 2;
  inset: auto 8px 8px;
  display: grid;
  gap: 6px;
  max-width: 624px;
  max-height: max(55%, min(150px, 100% - 16px));
  margin-inline: auto;
  overflow: auto;
  border-radius: 6px;
}
.notice {
  display: flex;
  align-items: start;
  gap: 12px;
  padding: 9px 10px 9px 12px;
  border-left: 3px solid light-dark(#b07400, #f0b542);
  border-radius: 6px;
  background: var(--rasterlab-background);
  overflow-wrap: anywhere;
  > div { flex: 1; min-width: 0; align-self: center; }
  p, pre { margin: 0; white-space: pre-wrap; }
  pre { margin: 4px 0 0; color: var(--rasterlab-muted); font: 12px/1.4 var(--rasterlab-mono); }
  pre:empty { display: none; }
}
.notice.error { border-color: var(--rasterlab-accent); }

.toolbar {
  position: relative;
  display: flex;
  align-items: center;
  gap: 2px;
  height: 40px;
  padding: 0 6px;
  border-top: 1px solid var(--rasterlab-border);
}
.status {
  flex: 1;
  overflow: hidden;
  padding-inline: 8px;
  color: var(--rasterlab-muted);
  font-size: 12px;
  font-variant-numeric: tabular-nums;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.toolbar progress {
  position: absolute;
  inset: -2px 0 auto;
  width: 100%;
  height: 3px;
  border: 0;
  appearance: none;
  background: var(--rasterlab-border);
  &::-webkit-progress-bar { background: none; }
  &::-webkit-progress-value { background: var(--rasterlab-accent); }
  &::-moz-progress-bar { background: var(--rasterlab-accent); }
}
.toolbar > button { border-color: transparent; background: none; }
.toolbar > button:hover { background: var(--rasterlab-surface); }
.toolbar > [aria-expanded="true"]:not(.expand) {
  background: var(--rasterlab-text);
  color: var(--rasterlab-background);
  &:hover { background: var(--rasterlab-muted); }
}
.toolbar > .stop { border-color: currentColor; color: var(--rasterlab-accent); }
.toolbar > .play { display: grid; place-items: center; width: 32px; padding: 0; }
.play::before {
  content: "";
  width: 11px;
  height: 12px;
  background: currentColor;
  clip-path: polygon(0 0, 100% 50%, 0 100%);
  forced-color-adjust: none;
}
.play.playing::before { clip-path: path("M0 0h4v12h-4zM7 0h4v12h-4z"); }
.expand::after, :host([data-edited]) .toolbar > .edit::after {
  content: "";
  display: inline-block;
  width: 6px;
  height: 6px;
  margin-inline-start: 6px;
  vertical-align: 1px;
}
.expand::after { width: 8px; background: currentColor; clip-path: polygon(0 0, 100% 0, 50% 100%); }
.expanded .expand::after { rotate: 180deg; }
.toolbar > .edit::after { border-radius: 50%; background: var(--rasterlab-accent); }

.panel { border-top: 1px solid var(--rasterlab-border); }
.figure:has(> .edit-panel:not([hidden])) .tray .output { display: none; }
`);

export const styles = [sheet, traySheet];
