// The filters of the code list. They cover the whole catalog, and stand in the page's address.

import * as words from "../words.gen";
import { base, type Child, code, el, fill, link, part } from "./dom";
import { type Facet, memo, type Store, withStore } from "./store";
import { wordsOfName } from "./text";

const pageLength = 100;

/** For each code, the letters of all that the text filter reads. */
const searchedOf = memo(({ entry, titles }: Store) => {
  const texts = entry.names.slice(0, entry.ends[0]).map((name, id) => [name, titles[id], entry.statuses[id]]);
  for (const [name, id] of [...entry.aliases, ...entry.signals]) texts[id]?.push(name);
  return texts.map((own) => own.map((text) => wordsOfName(`${text ?? ""}`).join("")).join(" "));
});

function withText(store: Store, text: string): number[] {
  const typed = wordsOfName(text);
  return searchedOf(store).flatMap((own, id) => (typed.every((word) => own.includes(word)) ? id : []));
}

function withOption(ids: number[], { options, always = [] }: Facet, value: string): number[] {
  const chosen = options.find((option) => option.value === value);
  const having = new Set(chosen && [...chosen.codes, ...always]);
  return ids.filter((id) => having.has(id));
}

type Column = [heading: string, cell: (id: number) => Child];

/** The columns that the catalog has something for. */
function columnsOf(store: Store, facets: Facet[]): Column[] {
  const { titles, entry } = store;
  const retries = new Map(
    facets.find(({ name }) => name === "retry")?.options.flatMap((option) => option.codes.map((id) => [id, option])),
  );
  const retry = (id: number) => {
    const option = retries.get(id);
    return option && el("span", "badge", option.label);
  };
  const columns: (Column | false)[] = [
    [words.codeColumn, (id) => link(store.address(id), code(store.name(id)))],
    titles.slice(0, entry.ends[0]).some(Boolean) && [words.titleColumn, (id) => titles[id]],
    entry.statuses.some(Boolean) && [words.statusColumn, (id) => entry.statuses[id]?.join(", ")],
    retries.size > 0 && [words.retryColumn, retry],
  ];
  return columns.filter((column) => !!column);
}

function table(columns: Column[], ids: number[]): Child[] {
  const body = el("tbody", "");
  const more = el("button", "filters-more", words.showMore);
  const grow = () => {
    const next = ids.slice(body.rows.length, body.rows.length + pageLength);
    const rows = next.map((id) => el("tr", "", ...columns.map(([, cell]) => el("td", "", cell(id)))));
    body.append(...rows);
    more.hidden = body.rows.length === ids.length;
    return rows[0];
  };
  grow();
  more.onclick = () => grow()?.querySelector("a")?.focus();
  const head = el("thead", "", el("tr", "", ...columns.map(([heading]) => el("th", "", heading))));
  return [Object.assign(el("div", "table", el("table", "", head, body)), { tabIndex: 0 }), more];
}

class Filters {
  private readonly text: HTMLInputElement;
  private readonly selects: HTMLSelectElement[];
  private readonly clear: HTMLButtonElement;
  private turn = 0;

  constructor(
    private readonly root: HTMLElement,
    facets: Facet[],
  ) {
    const asked = new URLSearchParams(location.search);
    this.text = part(root, "input");
    this.text.value = asked.get(this.text.name) ?? "";
    this.selects = facets.map(({ name, options, always }) => {
      const select = part<HTMLSelectElement>(root, `[name=${name}]`);
      const value = asked.get(name) ?? "";
      for (const option of options) select.add(new Option(option.label ?? option.value, option.value));
      // An old link may name a value that is gone. It shows as it is, and fits no code.
      if (value && !options.some((option) => option.value === value)) select.add(new Option(value));
      select.value = value;
      (select.parentElement as HTMLElement).hidden = !value && options.length < (always ? 1 : 2);
      return select;
    });
    this.clear = part(root, ".filters-summary button");
    this.clear.onclick = () => {
      for (const field of [this.text, ...this.selects]) field.value = "";
      this.text.focus();
      this.update();
    };
    root.addEventListener("input", () => this.update());
  }

  async update(): Promise<void> {
    const turn = ++this.turn;
    const chosen = this.selects.filter(({ value }) => value);
    if (!this.text.value.trim() && !chosen.length) {
      this.remember([]);
      return this.show([], false);
    }
    try {
      const [store, facets] = await withStore(base, (store) =>
        Promise.all([store, store.part("facets"), store.loadTitles()]),
      );
      if (turn !== this.turn) return;
      let ids = withText(store, this.text.value);
      // Words that no code has may be a paste that was meant for the look-up box, and hold a token.
      this.remember(ids.length && wordsOfName(this.text.value).length ? [this.text, ...chosen] : chosen);
      for (const facet of facets) {
        const value = chosen.find(({ name }) => name === facet.name)?.value;
        if (value) ids = withOption(ids, facet, value);
      }
      const places = { count: ids.length.toLocaleString(), total: store.entry.ends[0].toLocaleString() };
      if (ids.length) this.show(words.filterCount(places), true, table(columnsOf(store, facets), ids));
      else this.show([words.filterNothing], true);
    } catch {
      if (turn === this.turn) this.show([words.loadFailed], false);
    }
  }

  private remember(fields: { name: string; value: string }[]): void {
    const address = new URL(location.href);
    for (const { name } of [this.text, ...this.selects]) address.searchParams.delete(name);
    for (const { name, value } of fields) address.searchParams.set(name, value.trim());
    history.replaceState(history.state, "", address);
  }

  private show(status: Child[], isFiltered: boolean, list: Child[] = []): void {
    fill(part(this.root, "[role=status]"), ...status);
    fill(part(this.root, ".filters-list"), ...list);
    this.clear.hidden = !isFiltered;
    part(document, "#code-list").hidden = isFiltered;
  }
}

export async function mountFilters(root: HTMLElement): Promise<void> {
  const filters = new Filters(root, await withStore(base, (store) => store.part("facets")));
  await filters.update();
  root.hidden = false;
  // A link with filters is after the list, which is far down the page.
  if (part(document, "#code-list").hidden && !scrollY) root.scrollIntoView();
}
