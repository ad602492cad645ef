// Starts the search page. A classic script, since a page opened from disk may load no module, and must say so.
(() => {
  "use strict";

  /** @param {string} text */
  function explain(text) {
    document.getElementById("bb-status")?.append(Object.assign(document.createElement("span"), { className: "notice", textContent: text }));
  }

  document.getElementById("bb-form")?.addEventListener("submit", (event) => event.preventDefault());
  if (location.protocol === "file:") return explain('Search needs a web server: run "bugbook serve" in this folder, or publish it.');

  // The engine is the largest download, so it starts first. If it fails, a query tries again and says why.
  import("../search/bugbook.js").then((engine) => engine.preload()).catch(() => {});
  import("./search-page.js").catch(() => explain("The search page could not be loaded. Check your connection, and reload it."));
})();
