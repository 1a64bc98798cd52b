// A classic script, because browsers run no modules in a page opened straight from the disk.

if (location.protocol === "file:") {
  addEventListener("DOMContentLoaded", () => {
    const notice = document.createElement("p");
    notice.role = "alert";
    notice.style.cssText =
      "margin: 16px; padding: 16px 20px; border-left: 4px solid #c8371a; border-radius: 6px;" +
      "background: #fbe9e2; color: #1f1b16; font: 16px/1.5 system-ui, sans-serif";
    notice.textContent =
      "This page was opened from a file:// address, where browsers will not start Python. " +
      "Serve it over HTTP instead: run “make run” in a checkout, “rasterlab serve”, or " +
      "“python -m http.server” in a built site, and open the address that it prints.";
    document.body.prepend(notice);
  });
}
