// Reloads a previewed page when it changes, and shows why a build failed.
(() => {
  "use strict";
  const version = document.currentScript?.dataset.version;

  // Styles are set through the DOM, since the page's policy allows no inline ones.
  const banner = document.createElement("pre");
  banner.id = "bb-build-error";
  banner.tabIndex = 0;
  banner.setAttribute("role", "alert");
  banner.style.cssText = `position: fixed; inset: auto 0 0; z-index: 1000; max-height: 45vh; overflow: auto; margin: 0;
    padding: 1rem 1.5rem; border-top: 3px solid #f85149; background: #2d0f10; color: #ffdcd7; white-space: pre-wrap;
    font: 0.85rem/1.5 ui-monospace, monospace`;

  /** @param {MessageEvent<string>} event */
  async function update(event) {
    const problem = JSON.parse(event.data);
    banner.textContent = `The build failed. This is the last good version of the page.\n\n${problem}`;
    if (problem) document.body.append(banner);
    else banner.remove();
    const response = await fetch(location.pathname, { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (response && response.headers.get("Bugbook-Version") !== version) location.reload();
  }

  // A browser gives a host six connections, so hidden tabs give theirs up.
  /** @type {EventSource | undefined} */
  let events;
  function listenWhileVisible() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("/.bugbook/events");
    events.onmessage = update;
  }
  document.addEventListener("visibilitychange", listenWhileVisible);
  listenWhileVisible();
})();
