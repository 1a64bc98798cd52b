// What the reader should know about the text in the editor, and what they can do about it.
import { button, h } from "../element/dom.js";

/** @typedef {import("./work.js").Work} Work */
/** @typedef {{text: string, urgent?: boolean, actions?: Record<string, () => void>}} Notice */

const STORAGE_PROBLEMS = {
  blocked:
    "Your edits cannot be saved: this browser blocks storage here. " +
    "Use Download .py or Share to keep them.",
  full:
    "Your edits are not saved: this browser’s storage is full or refused them. " +
    "Use Download .py or Share to keep them.",
  unreadable:
    "Earlier edits of this figure are damaged, or were saved by a newer Rasterlab. " +
    "They are left as they are, and new edits are saved beside them.",
};

/**
 * @typedef {object} Situation
 * @property {boolean} wasHeldBack  Saved edits were not started when the figure loaded.
 * @property {(() => void) | null} undoReset
 * @property {() => void} keepLink
 * @property {() => void} leaveLink
 */

/** @param {Work} work @param {Situation} situation @returns {Generator<Notice>} */
function* noticesFor(work, { wasHeldBack, undoReset, keepLink, leaveLink }) {
  const { link, linkProblem, storageProblem } = work;
  if (linkProblem) yield { text: linkProblem, urgent: true };
  if (storageProblem) yield { text: STORAGE_PROBLEMS[storageProblem], urgent: true };
  if (link) {
    yield {
      text: link.started
        ? "You are viewing a shared link. Your own work on this figure is untouched."
        : "This code came from a link and has not run. It can do anything that this site " +
          "can, so read it first, then press Run. Your own work on this figure is untouched.",
      urgent: !link.started,
      actions: { "Keep as my version": keepLink, "Back to my version": leaveLink },
    };
  }
  if (undoReset) yield { text: "The original is back.", actions: { Undo: undoReset } };
  if (link) return;
  if (wasHeldBack) {
    yield {
      text:
        "Your edits are here, but were not started: last time they failed, did not finish " +
        "or were never run. Press Run when you are ready.",
    };
  }
  if (work.originalHasChanged) {
    yield { text: "The author has changed this figure since you edited it. Reset shows theirs." };
  } else if (work.text === work.original && work.versions.some((one) => one.reason === "stray")) {
    yield { text: "This page has changed since you edited it. Your edits are in Other versions." };
  }
}

/** @param {Work} work */
export function createNotices(work) {
  const element = h("div", { class: "editor-notices", role: "status" });
  let shown = "";

  /**
   * Redraws only on a change, so that screen readers do not repeat it.
   * @param {Situation} situation
   */
  function show(situation) {
    const notices = [...noticesFor(work, situation)];
    if (shown === JSON.stringify(notices)) return;
    shown = JSON.stringify(notices);
    element.replaceChildren(
      ...notices.map(({ text, urgent, actions = {} }) =>
        h(
          "div",
          { class: urgent ? "urgent" : "" },
          h("span", {}, text),
          ...Object.entries(actions).map(([label, act]) => button("editor-choice", label, act)),
        ),
      ),
    );
  }
  return { element, show };
}
