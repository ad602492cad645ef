// The query's place in the address and the tab's history. It is in the fragment, which no server sees.

/**
 * A query. One with a name is a log too long for the box and the address, which is held beside the box.
 * @typedef {{text: string, name?: string}} Query
 */

/**
 * How far the reader had come in the results.
 * @typedef {{shown: number, scroll: number}} Place
 */

// A browser takes seconds to lay out a box with megabytes in it.
const longestInBox = 100_000;
// Browsers refuse to keep much more than this with a history entry.
const longestKept = 6_000_000;
// Where site.js leaves a query that is too long for an address.
const carriedKey = "bugbook-query";

/**
 * @param {string} text
 * @param {string} [name] of the file that it came from
 * @returns {Query}
 */
export const queryOf = (text, name = "Pasted log") => (text.length > longestInBox ? { text, name } : { text });

/**
 * A log has one address, whichever line ends it was saved with.
 * @param {string} text
 */
export const addressOf = (text) => `#q=${encodeURIComponent((text.toWellFormed?.() ?? text).replaceAll("\r\n", "\n"))}`;

/**
 * Gives what the current history entry stands for, or nothing for an anchor such as the skip link's.
 * @returns {{query: Query, place?: Place} | undefined}
 */
export function readAddress() {
  const { held, place } = history.state ?? {};
  if (held) return { query: held, place };
  // A plus is a plus, as in -XX:+UseZGC.
  const text = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("q");
  return text === null && location.hash ? undefined : { query: queryOf(text ?? ""), place };
}

/**
 * @param {Query} query
 * @param {{push?: boolean, place?: Place}} how
 */
export function writeAddress(query, { push, place }) {
  const address = location.pathname + location.search + (query.text && !query.name ? addressOf(query.text) : "");
  const held = query.name && query.text.length <= longestKept ? query : undefined;
  try {
    history[push ? "pushState" : "replaceState"]({ held, place }, "", address);
  } catch {
    // Safari limits how often the address may change. The search goes on without it.
  }
}

/** Takes the query that another page's box could not put in the address. */
export function takeCarried() {
  try {
    const text = sessionStorage.getItem(carriedKey);
    sessionStorage.removeItem(carriedKey);
    return text === null ? undefined : queryOf(text);
  } catch {
    return undefined; // storage is switched off, so nothing was carried
  }
}
