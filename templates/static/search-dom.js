// What the search page's parts share. All text enters the page through el, as text nodes.

/** @import { Excerpt } from "../search.d.ts" */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. Children that are false, null or empty are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties or just a class name
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties, ...children) {
  const element = document.createElement(tag);
  if (properties) Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/**
 * Gives a part of search.html.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function part(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`search.html lacks #${id}`);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export function button(label, action) {
  return el("button", { type: "button", className: "plain", onclick: action }, label);
}

/** @param {number} n */
export const number = (n) => n.toLocaleString("en");

/**
 * @param {number} n
 * @param {string} noun
 */
export const plural = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Writes a filter as a user would type it.
 * @param {string} operator
 * @param {string} value
 */
export const filter = (operator, value) => `${operator}:${/\s/.test(value) ? `"${value}"` : value}`;

/**
 * Draws a frame's name so that its package is the first to give way in a narrow place.
 * @param {string} name
 */
export function frameName(name) {
  const separators = [...name.matchAll(/::|[./\\]/g)];
  const cut = separators.at(-2);
  const end = cut ? cut.index + cut[0].length : 0;
  return [end > 0 && el("span", "package", name.slice(0, end)), el("span", "method", name.slice(end))];
}

// The site's pages have the same rule, in internal/page/ticks.go.
const codeSpan = /(?<!`)(`+)([^`]*[^` ])\1(?![`\d])/g;

/**
 * Draws `code` in a title or summary.
 * @param {string} text
 */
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
