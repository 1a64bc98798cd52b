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
let shown = home.content;
/** The lesson that `shown` holds; null for the front page. @type {string | null} */
let shownLesson = null;
/** Set while a page is on its way. @type {symbol | null} */
let pending = null;

/** @param {{moveFocus: boolean}} options */
async function showAddress({ moveFocus }) {
  const lesson = new URLSearchParams(location.search).get("lesson");
  const ticket = (pending = Symbol());
  if (lesson !== shownLesson) {
    const page = lesson === null ? home : await lessonPage(lesson);
    if (pending !== ticket) return;
    shown.remove();
    main.append(page.content);
    [shown, shownLesson, document.title] = [page.content, lesson, page.title];
    delete document.documentElement.dataset.awaitingLesson;
    if (moveFocus) find(shown, "h1").focus({ preventScroll: true });
  }
  pending = null;
  const top = scrolls.get(location.href);
  const target = document.getElementById(location.hash.slice(1));
  if (target && !top) target.scrollIntoView();
  else scrollTo({ top: top ?? 0 });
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
  showAddress({ moveFocus: true });
}

history.scrollRestoration = "manual";
document.addEventListener("click", followLink);
addEventListener("popstate", () => showAddress({ moveFocus: true }));
addEventListener("scroll", () => pending || scrolls.set(location.href, scrollY));
addEventListener("beforeunload", () => history.replaceState({ scroll: scrollY }, ""));

// The opening figure must not start for a reader who came for a lesson.
if ("awaitingLesson" in document.documentElement.dataset) home.content.remove();
showAddress({ moveFocus: false });
