// The search boxes, and the small things that every page does. A classic script, so that it runs from disk too.
(() => {
  'use strict';

  // Some browsers refuse an address much longer than this, so a longer query travels in the tab's storage.
  const longestAddress = 500_000;
  const carriedKey = 'bugbook-query';

  // An alias's page forwards by itself, but would lose the #anchor.
  const forward = document.getElementById('bb-forward');
  if (forward && location.hash) location.replace(forward.href + location.hash);

  const box = document.getElementById('bb-query');

  document.addEventListener('keydown', (event) => {
    const typing = event.target.closest?.('input, textarea, select, [contenteditable]');
    if (!box || typing || event.key !== '/' || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    box.focus();
    box.select();
  });

  function setUpFinder(form) {
    const explain = (text) => {
      let notice = form.querySelector('.notice');
      if (!notice) {
        notice = form.appendChild(document.createElement('p'));
        notice.className = 'notice';
        notice.setAttribute('role', 'status');
      }
      notice.textContent = text;
    };
    const fromDisk = location.protocol === 'file:';
    const explainServer = () => explain('Search needs a web server: run "bugbook serve" in this folder, or publish it.');

    // The box has no name, so a query stays out of the request even without this script.
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      if (fromDisk) return explainServer();
      let query = encodeURIComponent(box.value.toWellFormed?.() ?? box.value);
      if (query.length > longestAddress) {
        try {
          sessionStorage.setItem(carriedKey, box.value);
          query = '';
        } catch {
          return explain('That is too long to take along. Empty the box, press Search, and paste it on the search page.');
        }
      }
      location.href = form.getAttribute('action') + (query && '#q=' + query);
    });
    box.addEventListener('keydown', (event) => {
      if (event.key === 'Escape') box.blur();
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    });
    if (form.classList.contains('finder-small')) {
      box.addEventListener('input', () => (box.rows = box.value.split('\n', 8).length));
      if (fromDisk) box.addEventListener('focus', explainServer);
    } else if (fromDisk) {
      explainServer();
    }
  }

  function takeCarriedQuery() {
    try {
      const query = sessionStorage.getItem(carriedKey);
      if (query === null) return;
      sessionStorage.removeItem(carriedKey);
      box.value = query;
      box.dispatchEvent(new Event('input', { bubbles: true }));
    } catch {
      // Storage is switched off, so nothing was carried.
    }
  }

  if (box) addEventListener('load', takeCarriedQuery);
  if (box?.form?.hasAttribute('data-finder')) setUpFinder(box.form);
})();
