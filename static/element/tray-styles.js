// How buttons, controls and read-outs look.

export const traySheet = new CSSStyleSheet();
traySheet.replaceSync(/* css */ `
:where(.main, .toolbar), :where(.main, .toolbar) * { box-sizing: border-box; }
:where(.main, .toolbar) :where(:focus-visible) {
  outline: 2px solid var(--rasterlab-accent);
  outline-offset: 1px;
}
.tray:focus-visible { outline-offset: -2px; }

:where(.tray, .notice, .toolbar) :where(button, select, textarea, [type="number"]) {
  min-height: 28px;
  margin: 0;
  padding: 0 10px;
  border: 1px solid var(--rasterlab-border);
  border-radius: calc(var(--rasterlab-radius) * 0.6);
  background: var(--rasterlab-surface);
  color: inherit;
  font: inherit;
}
:where(.tray, .notice, .toolbar) button { flex: none; font-weight: 500; cursor: pointer; }
:where(.tray, .notice) :is(button, select):hover { border-color: var(--rasterlab-muted); }

.tray > div { display: grid; grid-template-columns: 100%; gap: 8px; padding: 6px 14px; }
.controls, .readouts {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(280px, 100%), 1fr));
  gap: 0 28px;
  &:empty { display: none; }
}
.tray [part="label"] { min-width: 0; color: var(--rasterlab-muted); overflow-wrap: anywhere; }

.control {
  display: flex;
  align-items: center;
  gap: 8px;
  min-height: 32px;
  > [part="label"] { flex: 0 0 31%; line-height: 1.15; }
  select { flex: 1; width: 0; padding: 0 4px; text-overflow: ellipsis; }
}
.control .value {
  min-width: 6.5ch;
  max-width: 35%;
  overflow: hidden;
  text-overflow: ellipsis;
  font: 12px var(--rasterlab-mono);
  text-align: end;
  white-space: nowrap;
}
.control.toggle {
  flex-direction: row-reverse;
  > label { flex: 1; padding-block: 4px; color: inherit; cursor: pointer; }
  input { width: 16px; height: 16px; margin: 0; accent-color: var(--rasterlab-accent); }
}
.control.point input { flex: 1; width: 0; padding-inline: 8px 2px; }
.control.text {
  display: grid;
  grid-column: 1 / -1;
  grid-template-columns: 100%;
  gap: 4px;
  padding-block: 6px;
  textarea { padding: 8px 10px; font: 12px/1.5 var(--rasterlab-mono); resize: vertical; }
}
.control.keys {
  flex-wrap: wrap;
  gap: 4px;
  > span { flex: 1 0 31%; }
  .key { min-width: 32px; padding: 0 6px; border-bottom-width: 2px; user-select: none; }
  .held { border-color: var(--rasterlab-accent); color: var(--rasterlab-accent); }
}
.control.button { flex-wrap: wrap; gap: 4px 6px; padding-block: 2px; }
.control .action {
  max-width: 100%;
  padding-inline: 14px;
  border-color: transparent;
  background: var(--rasterlab-text);
  color: var(--rasterlab-background);
}

.control [type="range"] {
  flex: 1;
  width: 0;
  height: 28px;
  margin: 0;
  border-radius: 6px;
  appearance: none;
  background:
    linear-gradient(to right, var(--rasterlab-accent) var(--filled), var(--rasterlab-border) 0)
    center / 100% 3px no-repeat;
  direction: ltr;
  cursor: pointer;
  touch-action: pan-y;
  ${["::-webkit-slider-thumb", "::-moz-range-thumb"].map((thumb) => `&${thumb} {
    box-sizing: border-box;
    width: 16px;
    height: 16px;
    border: 2px solid var(--rasterlab-background);
    border-radius: 50%;
    appearance: none;
    background: var(--rasterlab-accent);
  }`).join("\n")}
}
@media (forced-colors: active) {
  .control [type="range"] { appearance: auto; }
}

.readouts { align-items: start; gap: 4px 28px; padding-block: 4px; }
.controls:not(:empty) + .readouts {
  padding-top: 10px;
  border-top: 1px solid var(--rasterlab-border);
}
.readout {
  min-width: 0;
  .body { font: 12px/1.5 var(--rasterlab-mono); overflow-wrap: anywhere; }
  table { border-collapse: collapse; font: inherit; }
}
.readout:is(.text, .number) {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  justify-content: space-between;
  gap: 0 12px;
  .body { white-space: pre-wrap; }
}
.readout:not(.text, .number) .body { margin-block: 3px 6px; }
.readout.table {
  table { width: 100%; }
  td { padding: 1px 0; border-top: 1px solid var(--rasterlab-surface); }
  td:first-child { padding-inline-end: 12px; overflow-wrap: normal; }
  td:last-child { text-align: end; }
}
.readout.matrix .body {
  /* Square brackets: a border with the middle of its top and bottom painted over. */
  position: relative;
  width: fit-content;
  padding: 2px 4px;
  border: 1px solid var(--rasterlab-muted);
  direction: ltr;
  &::before {
    content: "";
    position: absolute;
    inset: -1px 5px;
    border-block: 1px solid var(--rasterlab-background);
  }
  td { width: 8ch; padding: 0 4px; text-align: end; white-space: nowrap; }
}
.readout:is(.code, .pictures, .verdict) { grid-column: 1 / -1; }
.readout.code .body {
  position: relative;
  max-height: 300px;
  overflow: auto;
  padding-block: 6px;
  border-radius: 6px;
  background: var(--rasterlab-surface);
  direction: ltr;
  scrollbar-width: thin;
  div { width: fit-content; min-width: 100%; padding-inline: 10px; white-space: pre; }
  [aria-current] {
    background: color-mix(in srgb, var(--rasterlab-accent) 18%, transparent);
    box-shadow: inset 3px 0 var(--rasterlab-accent);
  }
}
.readout.pictures .body {
  display: flex;
  gap: 8px;
  figure { flex: 1; min-width: 0; max-width: 220px; margin: 0; }
  canvas { display: block; width: 100%; image-rendering: pixelated; }
  figcaption { color: var(--rasterlab-muted); font: 12px/1.6 var(--rasterlab-font); }
}
.readout.verdict .body {
  --tone: var(--rasterlab-accent);
  padding: 8px 10px;
  border-left: 3px solid var(--tone);
  border-radius: 6px;
  background: color-mix(in srgb, var(--tone) 10%, transparent);
  font: inherit;
  white-space: pre-wrap;
  &::before { content: "✗ " / "Not yet: "; color: var(--tone); font-weight: 700; }
  &.ok { --tone: light-dark(#22703f, #6fcf8f); }
  &.ok::before { content: "✓ " / "Passed: "; }
}
.tray .output {
  margin: 4px 0;
  padding: 6px 10px;
  border-radius: 6px;
  background: var(--rasterlab-surface);
  font: 12px/1.5 var(--rasterlab-mono);
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
`);
