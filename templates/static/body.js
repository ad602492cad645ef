// Copy buttons for code and logs, and opening the folds around a linked line. The page reads well without them.
(() => {
  /**
   * A log is several <pre> elements, some in folds; together they hold its text and nothing else.
   * @param {Element} block
   */
  const textOf = (block) =>
    (block.matches("pre") ? [block] : [...block.querySelectorAll("pre")]).map((pre) => pre.textContent).join("");

  /** @param {string} text */
  async function copy(text) {
    if (navigator.clipboard) return navigator.clipboard.writeText(text);
    // Over plain HTTP there is only the older way.
    /** @param {ClipboardEvent} event */
    const fill = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    if (!copied) throw new Error("the browser refused to copy");
  }

  /** @param {Element} block */
  function addCopyButton(block) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy", ariaLive: "polite" });
    button.addEventListener("click", async () => {
      button.textContent = await copy(textOf(block)).then(() => "Copied", () => "Not copied");
      setTimeout(() => (button.textContent = "Copy"), 1500);
    });
    const frame = Object.assign(document.createElement("div"), { className: "copyable" });
    block.replaceWith(frame);
    frame.append(block, button);
  }

  // Not every browser opens a fold when a link leads into it.
  function revealTarget() {
    const target = document.querySelector(":target");
    let fold;
    while ((fold = target?.closest("details:not([open])"))) {
      fold.setAttribute("open", "");
      target?.scrollIntoView();
    }
  }

  // A viewer that leaves lines out says so in a <p>; a copy of it would not be the file.
  for (const block of document.querySelectorAll(".prose pre[tabindex], .log:not(:has(> p))")) addCopyButton(block);
  revealTarget();
  addEventListener("hashchange", revealTarget);
})();
