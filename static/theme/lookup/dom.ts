// What the box, the filters and the suggestions share.

import * as words from "../words.gen";
import type { Store } from "./store";
import type { Hit } from "./tally";
import { wordsOf } from "./text";

export const base = document.documentElement.dataset.base ?? "/";

export type Child = Node | string | false | undefined;

/** Makes an element. Strings become text, never markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => !!child));
}

export function code(text: string): HTMLElement {
  return el("code", "", text);
}

export function link(address: string, ...children: Child[]): HTMLAnchorElement {
  return Object.assign(el("a", "", ...children), { href: base + address });
}

/** Returns an element that the page's template is known to have. */
export function part<T extends HTMLElement>(root: ParentNode, selector: string): T {
  return root.querySelector(selector) as T;
}

/** Returns the stretch of a text where the words are, with the words marked. */
function excerpt(text: string, query: string[]): Child[] {
  const pieces = text.split(/([\p{L}\p{N}]+)/u);
  const marks = pieces.flatMap((piece, i) => {
    const word = i % 2 ? wordsOf(piece)[0] : "";
    return word && query.some((typed) => word.startsWith(typed)) ? i : [];
  });
  const nearby = marks.map((at, i) => marks.slice(i, i + 12).filter((other) => other < at + 24).length);
  const best = marks[nearby.indexOf(nearby.reduce((a, b) => Math.max(a, b), 0))] ?? 0;
  const start = best > 16 && text.length > 140 ? best - 8 : 0;
  // Few nodes lay out faster than one for each word.
  const shown: Child[] = [];
  let end = start;
  for (const at of marks.filter((at) => at >= start && at < start + 64)) {
    shown.push(pieces.slice(end, at).join(""), el("mark", "", pieces[at]));
    end = at + 1;
  }
  shown.push(pieces.slice(end, start + 64).join(""));
  return [start > 0 && "… ", ...shown, pieces.length > start + 64 && "…"];
}

const kindWords = { tool: words.tool, operation: words.operation, guide: words.guide };

/** One result, as an item of a list. */
export function resultItem(store: Store, { id, passage, alias }: Hit, query = ""): HTMLLIElement {
  const kind = store.kind(id);
  const name = store.name(id);
  const tag = kind === "code" ? store.entry.statuses[id]?.[0] : kindWords[kind];
  const title = passage ? (passage.heading ?? store.titles[id]) : store.line(id);
  const typed = wordsOf(query.slice(0, 200)).filter((word) => word.length > 2);
  const note = passage ? excerpt(passage.text, typed) : !!alias && words.formerly({ text: alias });
  const anchor = link(
    store.address(id) + (passage?.anchor ? `#${encodeURIComponent(passage.anchor)}` : ""),
    el(kind === "guide" ? "strong" : "code", "lookup-name", name),
    " ",
    !!tag && el("span", "lookup-tag", `${tag}`),
    " ",
    title !== name && title && el("span", "lookup-title", title),
    " ",
    note && el("span", "lookup-excerpt", ...note),
  );
  return el("li", "", anchor);
}
