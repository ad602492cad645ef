// The search page: joins the box, the address, dropped files and the keyboard to the answer.

/** @import { Place, Query } from "./search-address.js" */

import { queryOf, readAddress, takeCarried, writeAddress } from "./search-address.js";
import { answer, expectAnswer, resultLinks, resultsShown, showError } from "./search-answer.js";
import { Completions } from "./search-complete.js";
import { el, part } from "./search-dom.js";
import { acceptDrops, readLogs } from "./search-files.js";

// A pause this long between keys starts a search.
const pauseMs = 90;
const tallestBox = 6;

const form = part("bb-form", HTMLFormElement);
const box = part("bb-query", HTMLTextAreaElement);
const held = part("bb-held", HTMLElement);
const picker = part("bb-file", HTMLInputElement);
const completions = new Completions(box, part("bb-completions", HTMLElement), (text) => submit({ text }));

/** @type {Query} */
let query = { text: "" };
// While the reader types, each query replaces the last in the history. Once one has settled, Back returns to it.
let settled = false;
let pause = 0;

/**
 * Shows a query in the box, or beside it, and searches.
 * @param {Query} next
 * @param {Place} [place]
 */
async function run(next, place) {
  query = next;
  clearTimeout(pause);
  const typed = query.name ? "" : query.text;
  if (box.value !== typed) box.value = typed;
  fitBox();
  held.hidden = !query.name;
  const megabytes = (query.text.length / 1e6).toFixed(1);
  held.firstElementChild?.replaceChildren(el("b", "", query.name), ` ${megabytes} MB, too long for the box and the address`);
  if ((await answer(query.text, place?.shown)) && place) scrollTo(0, place.scroll);
}

function fitBox() {
  box.rows = Math.max(box.value.split("\n", tallestBox).length, 2);
}

/** @param {Query} next */
function change(next) {
  if (next.text !== query.text) {
    writeAddress(next, { push: settled && query.text !== "" });
    settled = false;
  }
  return run(next);
}

/**
 * Searches for something that the reader has finished with: pasted, dropped, chosen or entered.
 * @param {Query} next
 */
function submit(next) {
  completions.close();
  change(next);
  settled = true;
}

function followAddress() {
  const entry = readAddress();
  if (!entry) return writeAddress(query, {}); // an anchor has been jumped to; the query stays
  completions.close();
  settled = true;
  if (!history.state) scrollTo(0, 0); // a link to another search was followed
  run(entry.query, entry.place);
}

/** @param {File[]} files */
async function openLogs(files) {
  clearTimeout(pause);
  const signal = expectAnswer();
  try {
    const text = await readLogs(files);
    if (signal.aborted) return;
    const names = files.map((file) => file.name).join(", ");
    if (!/\S/.test(text)) throw new Error(`${names} is empty`);
    settled = true;
    submit(queryOf(text, names));
  } catch (error) {
    if (!signal.aborted) showError(error);
  }
}

box.addEventListener("input", (event) => {
  const next = queryOf(box.value);
  if (next.name || (event instanceof InputEvent && event.inputType.startsWith("insertFrom"))) {
    settled = true;
    return submit(next);
  }
  fitBox();
  held.hidden = true;
  expectAnswer();
  clearTimeout(pause);
  pause = setTimeout(() => {
    change(next);
    completions.update();
  }, pauseMs);
});

// A long log must not get into the box at all, or the browser would lay it out.
box.addEventListener("paste", (event) => {
  const files = [...(event.clipboardData?.files ?? [])];
  const pasted = queryOf(event.clipboardData?.getData("text/plain") ?? "");
  if (!pasted.name && (pasted.text || files.length === 0)) return;
  event.preventDefault();
  settled = true;
  if (pasted.name) submit(pasted);
  else openLogs(files);
});

box.addEventListener("blur", () => (settled = true));

box.addEventListener("keydown", (event) => {
  if (event.isComposing || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
  const onLastLine = !box.value.includes("\n", box.selectionEnd);
  if (completions.press(event.key)) event.preventDefault();
  else if (event.key === "Escape") box.blur();
  else if (event.key === "Enter" && !box.value.includes("\n")) {
    event.preventDefault();
    form.requestSubmit();
  } else if (event.key === "ArrowDown" && onLastLine) {
    event.preventDefault();
    resultLinks()[0]?.focus();
  }
});

form.addEventListener("submit", () => submit(held.hidden ? queryOf(box.value) : query));

const view = part("bb-answer", HTMLElement);
view.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const from = event.target;
  if (!step || event.altKey || event.metaKey || !(from instanceof Element) || from.closest("textarea, .filters")) return;
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const ahead = resultLinks().filter((link) => from.compareDocumentPosition(link) & side);
  const next = step > 0 ? ahead[0] : (ahead.at(-1) ?? box);
  if (!next) return;
  event.preventDefault();
  next.focus();
});

// The browser can't restore the place by itself, as the results arrive after it has tried.
view.addEventListener("click", (event) => {
  if (event.target instanceof Element && event.target.closest("a")) writeAddress(query, { place: { shown: resultsShown(), scroll: scrollY } });
});

held.querySelector("button")?.addEventListener("click", () => {
  submit({ text: "" });
  box.focus();
});
part("bb-pick", HTMLElement).addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  if (picker.files?.length) openLogs([...picker.files]);
  picker.value = "";
});
acceptDrops(openLogs);
addEventListener("popstate", followAddress);

// The reader may have typed before this script came.
const early = takeCarried() ?? (box.value ? queryOf(box.value) : undefined);
if (early) submit(early);
else followAddress();
if (!history.state?.place) box.focus({ preventScroll: true });
