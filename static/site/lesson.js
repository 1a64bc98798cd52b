// Builds the page of one lesson or exercise from the templates in index.html and its prose.
import { h } from "../element/dom.js";
import { find } from "./find.js";
import { addressOf, exercises, lessons } from "./course.js";
import { mountListing } from "./listing.js";

/** @typedef {import("./course.js").Entry} Entry */
/** @typedef {{title: string, content: HTMLElement}} Page */

/** @param {string} name @returns {Promise<Page>} */
export async function lessonPage(name) {
  const entry = [...lessons, ...exercises].find((candidate) => candidate.name === name);
  if (!entry) {
    const summary = `The course has nothing called “${name}”.`;
    return pageFrom("#missing-page", "No such lesson", summary);
  }
  const page = pageFrom("#lesson-page", entry.title, entry.summary);
  const figure = find(page.content, "raster-lab");
  figure.setAttribute("lesson", name);
  figure.setAttribute("alt", `Figure: ${entry.title}`);
  const prose = find(page.content, ".prose");
  prose.append(await proseOf(entry));
  if (entry.after) {
    // An exercise sets its task first, and needs room for the check's report.
    prose.after(figure);
    figure.setAttribute("grow", "");
  }
  addSignposts(page.content, entry);
  mountListing(find(page.content, ".listing"), figure);
  return page;
}

/** @param {string} template @param {string} title @param {string} summary @returns {Page} */
function pageFrom(template, title, summary) {
  const { content } = /** @type {HTMLTemplateElement} */ (find(document, template));
  const article = document.importNode(find(content, "article"), true);
  find(article, "h1").textContent = title;
  find(article, ".summary").textContent = summary;
  return { title: `${title} · Rasterlab`, content: article };
}

/** @param {Entry} entry @returns {Promise<Node>} */
async function proseOf(entry) {
  const response = await fetch(new URL(`lessons/${entry.name}.html`, import.meta.url)).catch(
    () => null,
  );
  if (response?.ok) return document.createRange().createContextualFragment(await response.text());
  const message = "The text of this lesson could not be loaded. Check your connection and reload.";
  return h("p", { class: "problem", role: "alert" }, message);
}

/**
 * Says where in the course a page is, and where to go from it. An exercise is a detour from its
 * lesson: it leads back there, or on to the lesson after.
 * @param {HTMLElement} article @param {Entry} entry
 */
function addSignposts(article, entry) {
  const index = lessons.findIndex(({ name }) => name === (entry.after ?? entry.name));
  find(article, ".whereabouts .kicker").textContent = entry.after
    ? `Exercise · after lesson ${index + 1}`
    : `Lesson ${index + 1} · ${entry.part}`;
  find(article, ".trail").append(
    ...lessons.map((lesson, position) => {
      const title = `${position + 1}. ${lesson.title}`;
      return h("a", {
        href: addressOf(lesson),
        title,
        "aria-label": title,
        "aria-current": lesson === entry && "page",
        class: position <= index && "reached",
      });
    }),
  );

  const exercise = exercises.find(({ after }) => after === entry.name);
  pointAt(find(article, "[rel=prev]"), lessons[entry.after ? index : index - 1]);
  pointAt(find(article, "[rel=next]"), lessons[index + 1]);
  find(article, ".your-turn :last-child").textContent = exercise?.summary ?? "";
  pointAt(find(article, ".your-turn"), exercise);
}

/** @param {HTMLElement} link @param {Entry | undefined} entry  With none, the link goes. */
function pointAt(link, entry) {
  if (!entry) return link.remove();
  link.setAttribute("href", addressOf(entry));
  find(link, "b").textContent = entry.title;
}
