// Asks the engine, and keeps the part of the page below the box true to the latest query.

/** @import { Answer } from "../search.d.ts" */

import { search } from "../search/bugbook.js";
import { addressOf } from "./search-address.js";
import { button, capital, el, number, part, plural } from "./search-dom.js";
import { offerDraft } from "./search-draft.js";
import { drawFailures, summarise } from "./search-failures.js";
import { drawFacets, drawResults } from "./search-results.js";

const pageSize = 10;

const status = part("bb-status", HTMLElement);
const view = part("bb-answer", HTMLElement);
const help = part("bb-help", HTMLElement);

let asking = new AbortController();

/** Drops the query in flight, and marks what is on the page as about to be replaced. */
export function expectAnswer() {
  asking.abort();
  asking = new AbortController();
  view.ariaBusy = "true";
  return asking.signal;
}

/**
 * @param {(Node | string | false | undefined)[]} words for the status line, which a screen reader speaks
 * @param {(Node | false | undefined)[]} nodes
 */
function show(words, nodes) {
  if (view.contains(document.activeElement)) view.focus({ preventScroll: true }); // or the keyboard's place would be lost
  status.replaceChildren(el("span", "", words));
  view.replaceChildren(el("div", "", nodes));
  view.ariaBusy = "false";
}

/**
 * Puts a failure in place of the results, which would now be the wrong ones.
 * @param {unknown} error
 * @param {() => void} [retry]
 */
export function showError(error, retry) {
  help.hidden = true;
  const cause = error instanceof Error ? error.message : String(error);
  show([el("span", "notice", el("b", "", "The search failed. "), `${cause.startsWith("the ") ? capital(cause) : cause}.`)], [retry && button("Try again", retry)]);
}

export const resultsShown = () => view.querySelectorAll(".result").length;

/** @returns {HTMLElement[]} what the arrow keys move between */
export const resultLinks = () => [.../** @type {NodeListOf<HTMLElement>} */ (view.querySelectorAll(".title a, .next button"))];

/**
 * Shows the answer to a query, and reports whether it did.
 * @param {string} text
 * @param {number} [limit]
 */
export async function answer(text, limit = 0) {
  const signal = expectAnswer();
  help.hidden = /\S/.test(text);
  if (!help.hidden) return show([], []);
  try {
    const found = await search(text, { limit: Math.max(limit, pageSize), facets: true, signal });
    show(describe(found), draw(found, text));
    return true;
  } catch (error) {
    if (!signal.aborted) showError(error, () => answer(text, limit));
    return false;
  }
}

/** @param {Answer} found */
function describe(found) {
  const { total, approximate, correction, failures } = found;
  const count = total === 0 ? "No entry matches" : (approximate ? "At most " : "") + plural(total, "result");
  const verdict = failures.length === 1 && el("span", "unseen", `Verdict: ${found.verdict}. `);
  const corrected = correction ? [" for ", el("a", { href: addressOf(correction) }, correction), ", as nothing has the words you typed"] : [];
  return [verdict, ...summarise(found).map((sentence) => `${sentence} `), ...(failures.length > 1 ? [] : [count, ...corrected, "."])];
}

/**
 * @param {Answer} found
 * @param {string} text
 */
function draw(found, text) {
  const { results, failures, facets } = found;
  const judged = failures.length + found.ignored > 0;
  if (results.length === 0) return [judged ? drawFailures(failures, text) : drawNothing(text)];

  const lead = failures.length > 1 ? "Entries most like the log as a whole" : found.verdict === "new" && "The nearest entries, none of them close";
  const list = el("div", "", lead && el("p", "partial", lead), el("ol", "results", drawResults(found)), drawNext(found, text));
  const filters = facets && !judged && drawFacets(facets, text);
  return [drawFailures(failures, text), el("div", filters ? "with-filters" : "", list, filters)];
}

/** @param {string} text */
function drawNothing(text) {
  const [first, second] = text.trim().split("\n", 2);
  const hint = second === undefined ? "Try fewer words, no filter, or the name of one frame." : "No failure was recognised in this text, and no entry has its words.";
  return el("div", "verdict", el("p", "", hint), offerDraft(first, second === undefined ? "" : text));
}

/**
 * Draws the button for further results. It asks for the whole list again, so that a
 * list is never pieced together from two deployments of the site.
 * @param {Answer} found
 * @param {string} text
 */
function drawNext({ results, total }, text) {
  const shown = results.length;
  const more = async () => {
    const folds = () => [...view.querySelectorAll(".stacks")];
    const wasOpen = folds().map((fold) => fold.hasAttribute("open"));
    const scroll = scrollY;
    if (!(await answer(text, shown + 2 * pageSize))) return;
    folds().forEach((fold, i) => fold.toggleAttribute("open", wasOpen[i] === true));
    view.querySelectorAll(".result")[shown]?.querySelector("a")?.focus({ preventScroll: true });
    scrollTo(0, scroll);
  };
  return shown < total && el("p", "next", button("More results", more), el("span", "more", `${number(shown)} of ${number(total)}`));
}
