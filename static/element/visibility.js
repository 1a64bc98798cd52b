// Tells each figure when it is close enough to load, and whether anyone can see it.

/** @typedef {{ onNear: () => void, onVisible: (visible: boolean) => void }} Watcher */

/** @type {Map<Element, Watcher & { onScreen: boolean }>} */
const watched = new Map();

const near = new IntersectionObserver(
  (entries) => {
    for (const entry of entries) if (entry.isIntersecting) watched.get(entry.target)?.onNear();
  },
  { rootMargin: "300px" },
);

const onScreen = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const watcher = watched.get(target);
    if (watcher) watcher.onScreen = isIntersecting;
  }
  tellAll();
});

document.addEventListener("visibilitychange", tellAll);

function tellAll() {
  const showing = document.visibilityState === "visible";
  for (const watcher of watched.values()) watcher.onVisible(watcher.onScreen && showing);
}

/**
 * @param {Element} element
 * @param {Watcher} watcher Replaces an earlier one, and is told how things stand.
 */
export function watch(element, watcher) {
  unwatch(element);
  watched.set(element, { ...watcher, onScreen: false });
  near.observe(element);
  onScreen.observe(element);
}

/** @param {Element} element */
export function unwatch(element) {
  watched.delete(element);
  near.unobserve(element);
  onScreen.unobserve(element);
}
