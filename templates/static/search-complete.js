// The list of frames that opens under the box while one is being typed.

import { complete } from "../search/bugbook.js";
import { el, filter, frameName, plural } from "./search-dom.js";

const listed = 6;
// The query's last word, and the operator before it.
const lastWord = /(?:^|\s)-?((frame|top):)?"?([^\s"]{3,200})$/i;
// Ordinary words open no list, as it would hide their results.
const likeCode = /^[A-Za-z_$][\w$<>]*(?:[.#_]|::)|^[a-z]+[A-Z]|^[A-Z]\w*[a-z]/;

export class Completions {
  /** @type {AbortController | undefined} */
  #asking;

  /**
   * @param {HTMLTextAreaElement} box
   * @param {HTMLElement} list
   * @param {(text: string) => void} choose is given the whole completed query
   */
  constructor(box, list, choose) {
    this.box = box;
    this.list = list;
    this.choose = choose;
    box.addEventListener("blur", () => this.close());
    list.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  }

  /** Offers frames for the word before the caret, if it ends the query. */
  async update() {
    const text = this.box.value;
    const atEnd = document.activeElement === this.box && this.box.selectionEnd === text.length;
    const [word, , operator, typed] = (atEnd && !text.includes("\n") && lastWord.exec(text)) || [];
    if (!word || !typed || !(operator || (word === text && likeCode.test(typed)))) return this.close();
    this.#asking?.abort();
    const { signal } = (this.#asking = new AbortController());
    // The search itself reports a failure.
    const frames = await complete(typed, { limit: listed, signal }).catch(() => []);
    if (signal.aborted) return;
    if (frames.length < 2 && frames.every(({ key }) => key.endsWith(typed))) return this.close();

    const before = text.slice(0, text.length - word.replace(/^\s?-?/, "").length);
    const options = frames.map(({ key, entries }, i) => {
      const onclick = () => this.choose(before + filter(operator ?? "frame", key));
      return el("li", { id: `bb-completion-${i}`, role: "option", onclick }, el("span", "symbol", frameName(key)), el("span", "count", plural(entries, "bug")));
    });
    this.list.replaceChildren(...options);
    this.list.hidden = false;
    this.#select(undefined);
  }

  close() {
    this.#asking?.abort();
    this.list.hidden = true;
    this.#select(undefined);
  }

  /**
   * Acts on a key pressed in the box, and reports whether it was the list's.
   * @param {string} key
   */
  press(key) {
    if (this.list.hidden) return false;
    const options = [...this.list.querySelectorAll("li")];
    const at = options.findIndex((option) => option.ariaSelected === "true");
    if (key === "Escape") this.close();
    else if (key === "ArrowDown" && at + 1 < options.length) this.#select(options[at + 1]);
    else if (key === "ArrowUp" && at >= 0) this.#select(options[at - 1]);
    else if ((key === "Enter" || key === "Tab") && at >= 0) options[at].click();
    else return false;
    return true;
  }

  /** @param {Element | undefined} chosen */
  #select(chosen) {
    for (const option of this.list.children) option.ariaSelected = String(option === chosen);
    if (chosen) this.box.setAttribute("aria-activedescendant", chosen.id);
    else this.box.removeAttribute("aria-activedescendant");
  }
}
