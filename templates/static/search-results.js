// Draws entries: as results, and as the matches of a failure.

/** @import { Answer, Entry, Excerpt, Facets, Result } from "../search.d.ts" */

import { addressOf } from "./search-address.js";
import { capital, el, filter, marked, markedTicks, number, ticks } from "./search-dom.js";
import { drawStacks } from "./search-stacks.js";

const facetValuesShown = 6;

/** @param {Answer} answer */
export function drawResults({ results, failures, ignored }) {
  return results.map((result, i) => {
    const before = results[i - 1];
    const stacks = result.stacks && drawStacks(result.stacks, { id: result.id, explained: Boolean(result.evidence), compare: failures.length + ignored > 0, open: !before && failures.length < 2 });
    return el(
      "li",
      "result",
      result.partial && !before?.partial && el("p", "partial", "With only some of the words"),
      drawTitle(result, "h2"),
      drawFacts(result, failures.length > 0),
      drawText(result),
      drawAnswer(result),
      stacks,
    );
  });
}

/**
 * Draws an entry that is, or is like, one of several failures.
 * @param {Entry} match
 */
export const drawMatch = (match) => el("li", "", drawTitle(match, "h3"), drawFacts(match, false), drawAnswer(match));

/**
 * @param {Entry} entry
 * @param {"h2" | "h3"} heading
 */
const drawTitle = (entry, heading) => el(heading, "title", el("a", { href: entry.url }, ticks(entry.title)));

/** @param {Entry} entry */
const drawStatus = (entry) => [
  el("span", `status is-${entry.status}`, entry.status),
  entry.fixed_in.length > 0 && el("span", "fixes", entry.status === "fixed" ? " in " : ", fixed in ", el("span", "version", entry.fixed_in.join(", "))),
];

/**
 * @param {Entry} entry
 * @param {boolean} judged
 */
function drawFacts(entry, judged) {
  return el(
    "p",
    "facts",
    judged && entry.verdict && el("span", `status pill verdict-${entry.verdict}`, entry.verdict),
    el("span", "id", entry.id),
    el("span", "", drawStatus(entry)),
    entry.date && el("span", "date", entry.date),
  );
}

/**
 * Draws the summary and the excerpt, or only one if the other repeats it.
 * @param {Result} result
 */
function drawText({ summary, excerpt, url }) {
  if (excerpt?.section === "Summary") return [el("p", "", markedTicks(excerpt.pieces))];
  return [
    summary && el("p", "", ticks(summary)),
    excerpt && el("p", "excerpt", drawSource(excerpt, url), el(excerpt.code ? "code" : "span", "", marked(excerpt.pieces))),
  ];
}

/**
 * @param {Excerpt} excerpt
 * @param {string} url
 */
function drawSource({ author, section, anchor }, url) {
  const source = author || section;
  return source ? [el("a", { href: anchor ? `${url}#${encodeURIComponent(anchor)}` : url }, source), ": "] : [];
}

/**
 * Draws what a reader whose failure this is wants to know next.
 * @param {Entry} entry
 */
function drawAnswer(entry) {
  const { original, advice, evidence, verdict } = entry;
  const known = verdict === "known";
  const workaround = entry.workaround || original?.workaround;
  const rows = Object.entries({
    "Duplicate of": original && [el("a", { href: original.url }, ticks(original.title)), " ", el("span", "id", original.id), " ", ...drawStatus(original)],
    "Your build": known && advice && el("span", `advice advice-${advice.state}`, capital(advice.text)),
    Workaround: verdict && workaround,
    Evidence: evidence && capital(evidence.text),
  }).filter(([, value]) => value);
  return rows.length > 0 && el("dl", "notes", rows.flatMap(([label, value]) => [el("dt", "", label), el("dd", "", value)]));
}

/**
 * Draws the counts as links that add a filter to the query, or take it away.
 * @param {Facets} facets
 * @param {string} text the query
 */
export function drawFacets({ groups }, text) {
  const sections = groups.map(({ operator, values }) => {
    const items = values.map(({ value, count }) => {
      const token = filter(operator, value);
      const without = ` ${text} `.replace(` ${token} `, " ").slice(1, -1);
      const active = without !== text;
      // The filter goes first, so that a half-typed last word is still one.
      const link = el("a", { href: addressOf(active ? without : `${token} ${text}`) }, el("span", "name", value), " ", el("span", "count", number(count)));
      if (active) link.ariaCurrent = "true";
      return el("li", "", link);
    });
    const rest = items.length > facetValuesShown + 1 ? items.splice(facetValuesShown) : [];
    const more = rest.length > 0 && el("details", "", el("summary", "", `${rest.length} more`), el("ul", "bars", rest));
    return el("section", "facet", el("h2", "", capital(operator)), el("ul", "bars", items), more);
  });
  const open = matchMedia("(min-width: 60.01rem)").matches;
  return el("details", { className: "filters", open }, el("summary", "", "Filters"), sections);
}
