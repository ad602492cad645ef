// What the search page's parts share. All text enters the page through el, as text nodes.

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
