// The search boxes, and the small things that every page does. A classic script, so that it runs from disk too.
(() => {
  'use strict';

  // Browsers refuse an address much longer than this, so a longer query travels in the tab's storage.
  const longestAddress = 500_000;
  const carriedKey = 'bugbook-query';
  // Laying out more than this in a box would freeze the page.
  const longestPaste = 100_000;
  const fromDisk = location.protocol === 'file:';
  const needsServer = 'Search needs a web server: run "bugbook serve" in the site\'s folder, or publish it.';

  /** @param {HTMLFormElement} form @param {string} text */
  function explain(form, text) {
    const notice = form.querySelector('.notice') ?? form.appendChild(document.createElement('p'));
    notice.className = 'notice';
    notice.setAttribute('role', 'status');
    notice.textContent = text;
  }

  /**
   * The box has no name, so a query stays out of the request even without this script.
   * @param {HTMLFormElement} form @param {string} text
   */
  function goToSearch(form, text) {
    let query = encodeURIComponent(text.toWellFormed?.() ?? text);
    if (query.length > longestAddress) {
      try {
        sessionStorage.setItem(carriedKey, text);
        query = '';
      } catch {
        explain(form, 'That is too long to take along. Empty the box, press Search, and paste it on the search page.');
        return;
      }
    }
    location.href = form.getAttribute('action') + (query && '#q=' + query);
  }

  /**
   * Fills the browser's cache with the engine while the reader types.
   * @param {HTMLFormElement} form
   */
  function warmEngine(form) {
    import(new URL('search/bugbook.js', form.action).href)
      .then((engine) => engine.preload())
      .catch(() => {}); // the search page tries again, and says what is wrong
  }

  /** @param {HTMLFormElement} form @param {HTMLTextAreaElement} box */
  function setUpFinder(form, box) {
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      if (fromDisk) explain(form, needsServer);
      else goToSearch(form, box.value);
    });
    box.addEventListener('keydown', (event) => {
      if (event.key === 'Escape') box.blur();
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    });
    if (form.classList.contains('finder-small')) {
      box.addEventListener('input', () => (box.rows = box.value.split('\n', 8).length));
    }
    if (fromDisk) {
      explain(form, needsServer); // the small box shows it only while it has the focus
      return;
    }
    box.addEventListener('focus', () => warmEngine(form), { once: true });
    box.addEventListener('paste', (event) => {
      const text = event.clipboardData?.getData('text/plain') ?? '';
      if (text.length <= longestPaste) return;
      event.preventDefault();
      goToSearch(form, text);
    });
  }

  /** @param {HTMLTextAreaElement} box */
  function focusOnSlash(box) {
    document.addEventListener('keydown', (event) => {
      const typing = document.activeElement?.closest('input, textarea, select, [contenteditable]');
      if (typing || event.key !== '/' || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      box.focus();
      box.select();
    });
  }

  // An alias's page forwards by itself, but would lose the #anchor.
  const forward = document.getElementById('bb-forward');
  if (forward instanceof HTMLAnchorElement && location.hash) location.replace(forward.href + location.hash);

  const box = document.getElementById('bb-query');
  if (box instanceof HTMLTextAreaElement) {
    focusOnSlash(box);
    if (box.form?.hasAttribute('data-finder')) setUpFinder(box.form, box);
  }
})();
