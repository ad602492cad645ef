// Draws `code` in titles and summaries, by the rule that the site's pages use (internal/page/ticks.go).

/** @import { Excerpt } from "../search.d.ts" */

import { el } from "./search-dom.js";

const codeSpan = /(?<!`)(`+)([^`]*[^` ])\1(?![`\d])/g;

/** @param {string} text */
export const ticks = (text) => markedTicks([{ text, mark: false }]);

/**
 * Is ticks for text with marked words, which may lie within code.
 * @param {Excerpt["pieces"]} pieces
 */
export function markedTicks(pieces) {
  const whole = pieces.map(({ text }) => text).join("");
  const drawn = [];
  let done = 0;
  for (const { index, 0: span, 1: run } of whole.matchAll(codeSpan)) {
    drawn.push(...marked(pieces, done, index));
    done = index + span.length;
    drawn.push(el("code", "", marked(pieces, index + run.length, done - run.length)));
  }
  return [...drawn, ...marked(pieces, done)];
}

/**
 * Draws the pieces, or a range of their text.
 * @param {Excerpt["pieces"]} pieces
 */
export function marked(pieces, start = 0, end = Infinity) {
  let at = 0;
  return pieces.map(({ text, mark }) => {
    const part = text.slice(Math.max(start - at, 0), Math.max(end - at, 0));
    at += text.length;
    return mark && part ? el("mark", "", part) : part;
  });
}
