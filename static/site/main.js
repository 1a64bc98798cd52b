// Shows the page that the address names. Pages swap in place, so Python keeps running.
// A lesson's address is a query, which any static host serves and which leaves the fragment free
// for share links.
import { find } from "./find.js";
import { lessonPage } from "./lesson.js";

const main = find(document, "main");
const home = { title: document.title, content: find(document, "#home") };
const folder = new URL(".", location.href).pathname;

/** How far down each address was when the reader left it. @type {Map<string, number>} */
const scrolls = new Map([[location.href, history.state?.scroll ?? 0]]);
/** For the back button. @type {Map<string | null, import("./lesson.js").Page>} */
const visited = new Map();
let shown = home.content;
/** The lesson that `shown` holds; null for the front page. @type {string | null} */
let shownLesson = null;
/** Set while a page is on its way. @type {symbol | null} */
let pending = null;

/** @param {"load" | "link" | "history"} cause */
async function showAddress(cause) {
  const lesson = new URLSearchParams(location.search).get("lesson");
  const ticket = (pending = Symbol());
  if (lesson !== shownLesson) {
    const kept = cause === "history" ? visited.get(lesson) : undefined;
    const page = lesson === null ? home : (kept ?? (await lessonPage(lesson)));
    if (pending !== ticket) return;
    visited.set(lesson, page);
    shown.querySelectorAll("raster-lab").forEach(holdHeight);
    shown.remove();
    main.append(page.content);
    [shown, shownLesson, document.title] = [page.content, lesson, page.title];
    delete document.documentElement.dataset.awaitingLesson;
    if (cause !== "load") find(shown, "h1").focus({ preventScroll: true });
  }
  pending = null;
  const top = scrolls.get(location.href);
  const target = document.getElementById(location.hash.slice(1));
  if (target && !top) target.scrollIntoView();
  else scrollTo({ top: top ?? 0 });
}

/**
 * Keeps a figure's room until it has drawn again, so that Back lands on the same spot.
 * @param {Element} element
 */
function holdHeight(element) {
  const { style, offsetHeight } = /** @type {HTMLElement} */ (element);
  style.minHeight = `${offsetHeight}px`;
  element.addEventListener("load", () => (style.minHeight = ""), { once: true });
}

/** Takes over plain clicks on links to this site's pages. @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a[href]:not([href^='#'])");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!(link instanceof HTMLAnchorElement) || modified || link.origin !== location.origin) return;
  if (link.pathname !== folder && link.pathname !== location.pathname) return;
  event.preventDefault();
  const address = new URL(location.pathname + link.search + link.hash, location.href).href;
  if (address !== location.href) history.pushState(null, "", address);
  scrolls.delete(address);
  showAddress("link");
}

history.scrollRestoration = "manual";
document.addEventListener("click", followLink);
addEventListener("popstate", () => showAddress("history"));
addEventListener("scroll", () => pending || scrolls.set(location.href, scrollY));
addEventListener("beforeunload", () => history.replaceState({ scroll: scrollY }, ""));

// The opening figure must not start for a reader who came for a lesson.
if ("awaitingLesson" in document.documentElement.dataset) home.content.remove();
showAddress("load");
