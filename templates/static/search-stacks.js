// Draws the query's stack beside an entry's, or the place of one frame in an entry's stack.

/** @import { Frame, Row, Stacks } from "../search.d.ts" */

import { addressOf } from "./search-address.js";
import { button, el, filter, frameName, plural } from "./search-dom.js";

/**
 * @param {Stacks} stacks
 * @param {{id: string, explained: boolean, compare: boolean, open: boolean}} how
 */
export function drawStacks(stacks, { id, explained, compare, open }) {
  const { rows } = stacks;
  const first = rows.find((row) => row.query && row.entry && !(compare && row.noise));
  if (!first?.entry) return undefined;
  const at = rows.indexOf(first);
  const lead = compare ? `Shares ${plural(stacks.shared, "frame")}, from ` : `Frame ${at + 1} of a trace: `;
  const label = explained ? "The two stacks" : [lead, el("code", "", first.entry.symbol)];
  const fold = el("details", { className: "stacks", open }, el("summary", "", label));

  const table = el("table", compare ? "compare" : "single", drawHead(stacks, id, compare));
  const body = table.createTBody();
  const [above, shown] = compare ? [6, 12] : [3, 6];
  const start = at > above + 1 ? at - above : 0;
  const end = rows.length > start + shown + 1 ? start + shown : rows.length;
  const draw = (/** @type {Row[]} */ some) => some.map((row) => drawRow(row, compare));
  /** @param {Row[]} hidden */
  const gap = (hidden) => {
    const reveal = () => {
      const drawn = draw(hidden);
      row.replaceWith(...drawn);
      drawn[0].querySelector("a")?.focus();
    };
    const row = el("tr", "gap", el("td", { colSpan: compare ? 3 : 1 }, button(`Show ${plural(hidden.length, "more row")}`, reveal)));
    return hidden.length > 0 ? [row] : [];
  };
  body.append(...gap(rows.slice(0, start)), ...draw(rows.slice(start, end)), ...gap(rows.slice(end)));
  fold.append(table);
  return fold;
}

/**
 * @param {Stacks} stacks
 * @param {string} id
 * @param {boolean} compare
 */
function drawHead(stacks, id, compare) {
  /**
   * @param {string} owner
   * @param {string} headline
   */
  const side = (owner, headline) => el("th", { scope: "col", title: headline }, el("b", "", owner), " ", el("span", "", headline));
  const sign = el("th", { scope: "col", className: "sign" }, el("span", "unseen", "Shared"));
  return el("thead", "", el("tr", "", compare && [side("Yours", stacks.query), sign], side(id, stacks.entry)));
}

/**
 * @param {Row} row
 * @param {boolean} compare
 */
function drawRow({ query, entry, noise }, compare) {
  const shared = query && entry;
  const sides = compare && [drawFrame(query, !shared), el("td", "sign", shared && "=")];
  return el("tr", [shared && "shared", noise && "noise"].filter(Boolean).join(" "), sides, drawFrame(entry, true));
}

/**
 * @param {Frame | undefined} frame
 * @param {boolean} linked to the frame's own search
 */
function drawFrame(frame, linked) {
  if (!frame) return el("td", "absent");
  const properties = { className: "symbol", title: frame.symbol };
  const name = frameName(frame.symbol);
  const symbol = linked ? el("a", { ...properties, href: addressOf(filter("frame", frame.key)) }, name) : el("span", properties, name);
  const place = frame.file && frame.file.replace(/.*[/\\]/, "") + (frame.line ? `:${frame.line}` : "");
  return el("td", "", el("div", "", symbol, place && el("span", "place", place)));
}
