// A classic script, because it has to run where modules do not, and before the first paint.
// It sets flags on <html>; base.css shows and hides things by them.
{
  const flags = document.documentElement.dataset;
  if (location.protocol === "file:") {
    flags.problem = "from-disk";
  } else if (new URLSearchParams(location.search).has("lesson")) {
    flags.awaitingLesson = "";
  }
  addEventListener(
    "error",
    ({ target }) => {
      if (target instanceof HTMLScriptElement && target.src.startsWith(location.origin)) {
        flags.problem ??= "no-scripts";
      }
    },
    { capture: true },
  );
}
