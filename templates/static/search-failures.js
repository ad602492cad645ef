// Draws the verdict on a trace, or on each failure of a log.

/** @import { Answer, Failure } from "../search.d.ts" */

import { addressOf, queryOf } from "./search-address.js";
import { el, number, plural } from "./search-dom.js";
import { offerDraft } from "./search-draft.js";
import { drawMatch } from "./search-results.js";

const testsNamed = 3;

/**
 * Says in one line what the query's failures came to.
 * @param {Answer} answer
 */
export function summarise({ failures, ignored, unjudged }) {
  const count = (/** @type {string} */ verdict) => `${failures.filter((f) => f.verdict === verdict).length} ${verdict}`;
  return [
    failures.length > 1 && `${plural(failures.length, "failure")}: ${["known", "similar", "new"].map(count).join(", ")}.`,
    ignored > 0 && `${plural(ignored, "failure")} ignored, as this site expects ${ignored === 1 ? "it" : "them"}.`,
    unjudged > 0 && `${number(unjudged)} more not judged here; bugbook triage takes them all.`,
  ].filter(Boolean);
}

/**
 * @param {Failure[]} failures
 * @param {string} text the query
 */
export function drawFailures(failures, text) {
  if (failures.length < 2) return failures[0] && drawVerdict(failures[0], linesOf(text, failures)[0]);
  const own = linesOf(text, failures);
  const drawn = (/** @type {boolean} */ urgent) => failures.flatMap((f, i) => (f.needs_person === urgent ? drawFailure(f, own[i]) : []));
  return el("ol", "failures", drawn(true), drawn(false));
}

/**
 * @param {Failure} failure
 * @param {string} trace
 */
function drawVerdict(failure, trace) {
  const [best] = failure.matches;
  const link = best && el("a", { href: best.url }, best.id);
  const words = {
    known: ["Known bug", ": this is ", link],
    similar: ["Similar", " to ", link, ", but not surely the same bug"],
    new: ["Nothing like it here"],
  }[failure.verdict];
  return el(
    "section",
    `verdict verdict-${failure.verdict}`,
    el("h2", "", el("b", "", words[0]), words.slice(1)),
    el("p", "headline", failure.headline),
    drawCircumstances(failure),
    failure.verdict !== "known" && offerDraft(failure.headline, trace),
  );
}

/**
 * @param {Failure} failure
 * @param {string} trace
 */
function drawFailure(failure, trace) {
  const { verdict, matches } = failure;
  const alone = !queryOf(trace).name && el("a", { href: addressOf(trace) }, "Search for this one alone");
  const circumstances = drawCircumstances(failure, true);
  if (verdict === "known" && failure.needs_person) circumstances.prepend(el("b", "", "Needs a person"));
  if (alone) circumstances.append(alone);
  return el(
    "li",
    `verdict verdict-${verdict}`,
    el("h2", "", el("span", "status pill", verdict), " ", el("span", "headline", failure.headline)),
    circumstances,
    matches.length > 0 && el("ul", "matches", matches.map(drawMatch)),
    verdict !== "known" && offerDraft(failure.headline, trace),
  );
}

/** @param {Failure} failure */
function drawCircumstances({ line, count, version, tests }, several = false) {
  const facts = [
    (line > 1 || several) && `Line ${number(line)}`,
    count > 1 && plural(count, "time"),
    version && `Version ${version}`,
    tests.length > 0 && `In ${tests.slice(0, testsNamed).join(", ")}${tests.length > testsNamed ? " and more" : ""}`,
  ];
  return el("p", "facts", facts.map((fact) => fact && el("span", "", fact)));
}

/**
 * Cuts each failure's lines from the query, which it passes over once.
 * @param {string} text
 * @param {Failure[]} failures
 */
function linesOf(text, failures) {
  const wanted = failures.flatMap((f) => [f.line, f.end_line + 1]).sort((a, b) => a - b);
  const starts = new Map();
  let [line, at] = [1, 0];
  for (const next of wanted) {
    for (; line < next && at < text.length; line++) at = text.indexOf("\n", at) + 1 || text.length;
    starts.set(next, at);
  }
  return failures.map((f) => text.slice(starts.get(f.line), starts.get(f.end_line + 1)).trimEnd());
}
