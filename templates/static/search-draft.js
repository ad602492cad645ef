// Offers to start an entry from a failure that the site doesn't have.

import { button, el } from "./search-dom.js";

const longestTitle = 120;
const longestTrace = 50_000;
// GitHub refuses an address much longer than this.
const longestAddress = 7000;

/**
 * @param {string} headline
 * @param {string} trace empty if the query was words
 */
export function offerDraft(headline, trace) {
  const fold = el("details", "draft", el("summary", "", trace ? "Start an entry from this trace" : "Start an entry"));
  fold.addEventListener("toggle", () => fold.append(...drawDraft(headline, trace)), { once: true });
  return fold;
}

/**
 * @param {string} title
 * @param {string} trace
 */
function writeEntry(title, trace) {
  const longestRun = (trace.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  const today = new Date().toLocaleDateString("sv"); // Swedish dates are ISO 8601's
  const symptom = trace && `\n${fence}\n${trace}\n${fence}\n`;
  return `---\ntitle: ${JSON.stringify(title)}\ndate: ${today}\nstatus: open\n---\n\n## Symptom\n${symptom}`;
}

/**
 * @param {string} headline
 * @param {string} trace
 */
function drawDraft(headline, trace) {
  const title = [...headline.slice(0, 2 * longestTitle).replace(/[\s\p{Cc}]+/gu, " ").trim()].slice(0, longestTitle).join("") || "Untitled failure";
  const name = `${(title.toLowerCase().match(/[a-z0-9]+/g) ?? ["entry"]).slice(0, 8).join("-").slice(0, 60)}.md`;
  const draft = el("textarea", { rows: 12, wrap: "off", spellcheck: false, ariaLabel: "The new entry", value: writeEntry(title, trace.slice(0, longestTrace)) });
  const download = button("Download", () => {
    const href = URL.createObjectURL(new Blob([draft.value], { type: "text/markdown" }));
    el("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  const copy = button("Copy", () => {
    draft.select();
    copy.textContent = document.execCommand("copy") ? "Copied" : "Not copied"; // unlike navigator.clipboard, this works over plain HTTP
  });
  return [
    el("p", "", "Take out anything private, and save it as ", el("code", "", `content/${name}`), "."),
    draft,
    el("p", "actions", download, copy, drawPropose(name, draft)),
  ];
}

/**
 * Links to the repository's editor, with the draft in the address if the host takes it there.
 * @param {string} name
 * @param {HTMLTextAreaElement} draft
 */
function drawPropose(name, draft) {
  const editor = document.getElementById("bb-answer")?.dataset.newEntry;
  if (!editor) return undefined;
  const link = el("a", { target: "_blank", rel: "noreferrer" });
  const update = () => {
    const empty = `${editor}?${new URLSearchParams({ filename: name })}`;
    const filled = `${empty}&${new URLSearchParams({ value: draft.value })}`;
    const fits = editor.startsWith("https://github.com/") && filled.length <= longestAddress;
    link.href = fits ? filled : empty;
    link.textContent = `${fits ? "Send it to the editor" : "Open an editor to paste it in"} on ${link.host}`;
  };
  draft.addEventListener("input", update);
  update();
  return link;
}
