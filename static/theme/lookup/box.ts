// The look-up box. What it holds is never put in an address, a request or storage.

import * as words from "../words.gen";
import { adviceFor, answerFor, reasonFor, unknownNotice } from "./answer";
import { base, type Child, el, fill, link, part, resultItem } from "./dom";
import { prepare } from "./names";
import { listLength, type Result, search } from "./search";
import { memo, type Store, withStore } from "./store";

/** Laying out more text than this in the box would freeze the page. */
const maxShown = 20_000;
/** The titles of so many pages cost too little to wait for a query that needs them. */
const smallSite = 2000;

function summary(store: Store, { hits, sure, unknown }: Result): Child[] {
  if (sure) return reasonFor(store, sure);
  if (unknown) return unknownNotice(unknown);
  if (hits.filter(({ id, why }) => why && store.kind(id) === "code").length > 1) return [words.severalFit];
  if (hits.length < 2) return [hits.length ? words.oneResult : words.nothingFound];
  const places = { shown: `${listLength}`, count: hits.length.toLocaleString() };
  return (hits.length > listLength ? words.bestResults : words.someResults)(places);
}

async function ready(store: Store): Promise<Store> {
  if (store.entry.names.length <= smallSite) await store.loadLines();
  prepare(store);
  return store;
}

class Box {
  private readonly input: HTMLTextAreaElement;
  private readonly status: HTMLElement;
  private readonly answer: HTMLElement;
  private readonly results: HTMLElement;
  /** A long paste, of which the box shows the start. */
  private whole = "";
  private turn = 0;
  private listed = Promise.resolve();

  constructor(private readonly root: HTMLElement) {
    this.input = part(root, "textarea");
    this.status = part(root, "[role=status]");
    this.answer = part(root, ".lookup-answer");
    this.results = part(root, ".lookup-results");
    root.dataset.state = "";
    const { input } = this;
    input.addEventListener("beforeinput", (event) => {
      if (!event.data || event.data.length <= maxShown) return;
      event.preventDefault();
      this.set(input.value.slice(0, input.selectionStart) + event.data + input.value.slice(input.selectionEnd));
    });
    input.addEventListener("input", () => this.set(input.value));
    input.addEventListener("focus", () => this.warm());
    root.addEventListener("keydown", (event) => this.onKey(event));
    part(root, ".lookup-clear").addEventListener("click", () => {
      this.set("");
      input.focus();
    });
    if (input.value) this.set(input.value);
    else if (input === document.activeElement) this.warm();
  }

  set(text: string): void {
    this.whole = text.length > maxShown ? text : "";
    if (this.whole || text !== this.input.value) this.input.value = text.slice(0, maxShown);
    this.input.classList.toggle("is-paste", /[{\n]/.test(text));
    this.listed = this.update(text);
  }

  private warm(): void {
    // A failure shows when a query meets it.
    withStore(base, ready).catch(() => {});
  }

  private async update(query: string): Promise<void> {
    const turn = ++this.turn;
    if (!query.trim()) return this.show("", []);
    this.results.ariaBusy = "true";
    const slow = setTimeout(() => turn === this.turn && this.show("loading", [words.searching]), 300);
    try {
      const [store, result] = await withStore(
        base,
        async (store) => [store, await search(await ready(store), query)] as const,
      );
      if (turn === this.turn) this.list(store, result, query, turn);
    } catch {
      if (turn === this.turn) this.show("failed", [words.loadFailed]);
    }
    clearTimeout(slow);
  }

  private show(state: string, status: Child[], answer: Child[] = [], items: Child[] = []): void {
    this.root.dataset.state = state;
    fill(this.status, ...status, !!this.whole && el("span", "lookup-note", ` ${words.longPaste}`));
    fill(this.answer, ...answer);
    fill(this.results, ...items);
    this.results.ariaBusy = `${state === "loading"}`;
  }

  private list(store: Store, result: Result, query: string, turn: number): void {
    const { hits, sure, unknown } = result;
    const items = hits.slice(0, sure ? 6 : listLength).map((hit) => resultItem(store, hit, query));
    if (!sure) {
      this.show(unknown ? "unknown" : "list", summary(store, result), unknown ? adviceFor(store, result) : [], items);
      return;
    }
    items[0] = el(
      "li",
      "lookup-open",
      link(store.address(sure.id), `${words.openPage} `, el("span", "visually-hidden", store.name(sure.id))),
    );
    items[1]?.prepend(el("p", "lookup-others", words.otherResults));
    // While the same answer is fetched again, the old one keeps its place, so that typing does not make it flicker.
    const kept = this.answer.dataset.code === store.name(sure.id) && this.root.dataset.state === "sure";
    this.answer.dataset.code = store.name(sure.id);
    this.show("sure", summary(store, result), kept ? [...this.answer.children] : [], items);
    answerFor(store, sure, result).then(
      (answer) => turn === this.turn && fill(this.answer, ...answer),
      () => {}, // the link to the page stands without it
    );
  }

  private async onKey(event: KeyboardEvent): Promise<void> {
    const { input } = this;
    if (event.isComposing || event.shiftKey) return;
    const stops = () => [input, ...this.results.querySelectorAll("a")];
    const at = stops().indexOf(event.target as HTMLAnchorElement);
    if (event.key === "Enter" && at === 0) {
      event.preventDefault();
      await this.listed;
      stops()[1]?.click();
      return;
    }
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    const isEditing = at === 0 && input.value.includes("\n", input.selectionEnd);
    const next = step && at >= 0 && !isEditing && stops()[at + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }
}

export const boxAt = memo((root: HTMLElement) => new Box(root));
