// The course's order and titles, read from the table of contents in index.html.
import { find } from "./find.js";

/**
 * @typedef {object} Entry
 * @property {string} name  The figure's `lesson` attribute, and the page's `?lesson=`.
 * @property {string} title
 * @property {string} summary
 * @property {string} part  The heading that it is listed under.
 * @property {string | undefined} after  For an exercise, the lesson that teaches it.
 */

/** @param {string} selector @returns {Entry[]} */
function entries(selector) {
  return [...document.querySelectorAll(".part")].flatMap((part) =>
    [...part.querySelectorAll(selector)].map((link) => ({
      name: new URLSearchParams(link.getAttribute("href") ?? "").get("lesson") ?? "",
      title: find(link, "b").textContent ?? "",
      summary: find(link, "span").textContent ?? "",
      part: find(part, "h3").textContent ?? "",
      after: link.getAttribute("data-after") ?? undefined,
    })),
  );
}

export const lessons = entries(".lessons a");
export const exercises = entries(".exercises a");

/** @param {Entry} entry */
export const addressOf = (entry) => `?lesson=${entry.name}`;
