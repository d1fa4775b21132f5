// The filters of the code list. They cover the whole catalog, and stand in the page's address.

import * as words from "../words.gen";
import { base, type Child, code, el, fill, link, part } from "./dom";
import { type Facet, memo, type Store, withStore } from "./store";
import { wordsOfName } from "./text";

const pageLength = 100;

/** For each code, the letters of all that the text filter reads. */
const searchedOf = memo((store: Store) => {
  const { names, ends, statuses, aliases, signals } = store.entry;
  const texts = names.slice(0, ends[0]).map((name, id) => [name, store.line(id), ...(statuses[id] ?? [])]);
  for (const [name, id] of [...aliases, ...signals]) texts[id]?.push(name);
  return texts.map((own) => own.map((text) => wordsOfName(`${text}`).join("")).join(" "));
});

function withText(store: Store, text: string): number[] {
  // "not_in" is one part of a name: its words stand apart in "cannot_find".
  const typed = text.split(/\s+/).map((word) => wordsOfName(word).join(""));
  return searchedOf(store).flatMap((own, id) => (typed.every((word) => own.includes(word)) ? id : []));
}

/** A filter that offers a choice. Its name is its parameter in the address. */
interface Choice {
  name: string;
  options: { value: string; label?: string }[];
  codes(value: string): number[] | Promise<number[]>;
}

async function choicesOf(store: Store): Promise<Choice[]> {
  const { names, ends } = store.entry;
  const facets = (await store.part("facets")).map(
    ({ name, options }): Choice => ({
      name,
      // What every code has is no choice.
      options: options.filter(({ codes }) => options.length > 1 || codes.length < ends[0]),
      codes: (value) => options.find((option) => option.value === value)?.codes ?? [],
    }),
  );
  const senders = (["tool", "operation"] as const).map((name, i): Choice => {
    const own = names.slice(ends[i], ends[i + 1]);
    const codes = async (value: string) => {
      const { common, listed } = (await store.part("senders"))[name];
      return listed[own.indexOf(value)]?.concat(common) ?? [];
    };
    return { name, options: own.map((value) => ({ value })), codes };
  });
  return [...facets, ...senders];
}

type Column = [heading: string, cell: (id: number) => Child[]];

/** The columns of the page's own list, but for those that none of the codes has anything for. */
function columnsOf(store: Store, facets: Facet[], ids: number[]): Column[] {
  const retries = new Map(
    facets.find(({ name }) => name === "retry")?.options.flatMap((option) => option.codes.map((id) => [id, option])),
  );
  const numbers = new Map(store.entry.signals.flatMap(([text, id]) => (/^-?\d+$/.test(text) ? [[id, text]] : [])));
  const status = (id: number) => numbers.get(id) ?? store.entry.statuses[id]?.join(", ");
  const name = (id: number) => [
    link(store.address(id), code(store.name(id))),
    ...(store.remarks.deprecated.includes(id) ? [" ", el("span", "badge caution", words.deprecated)] : []),
  ];
  const retry = (id: number) => {
    const option = retries.get(id);
    return option && el("span", `badge ${option.tone}`, option.label);
  };
  const columns: Column[] = [
    [words.codeColumn, name],
    [words.statusColumn, (id) => [status(id)]],
    [words.retryColumn, (id) => [retry(id)]],
    [words.meaningColumn, (id) => [store.line(id)]],
  ];
  return columns.filter(([, cell]) => ids.some((id) => cell(id)[0]));
}

function table(columns: Column[], ids: number[]): Child[] {
  const body = el("tbody", "");
  const more = el("button", "filters-more", words.showMore);
  const grow = () => {
    const next = ids.slice(body.rows.length, body.rows.length + pageLength);
    const rows = next.map((id) => el("tr", "", ...columns.map(([, cell]) => el("td", "", ...cell(id)))));
    body.append(...rows);
    more.hidden = body.rows.length === ids.length;
    return rows[0];
  };
  grow();
  more.onclick = () => grow()?.querySelector("a")?.focus();
  const head = el("thead", "", el("tr", "", ...columns.map(([heading]) => el("th", "", heading))));
  const whole = el("table", "", head, body);
  whole.dataset.of = "codes";
  return [Object.assign(el("div", "table", whole), { tabIndex: 0, role: "group", ariaLabel: words.allCodes }), more];
}

class Filters {
  private readonly text: HTMLInputElement;
  private readonly selects: HTMLSelectElement[];
  private readonly clear: HTMLButtonElement;
  private turn = 0;

  constructor(
    private readonly root: HTMLElement,
    choices: Choice[],
  ) {
    const asked = new URLSearchParams(location.search);
    this.text = part(root, "input");
    this.text.value = asked.get(this.text.name) ?? "";
    this.selects = choices.map(({ name, options }) => {
      const select = part<HTMLSelectElement>(root, `[name=${name}]`);
      const value = asked.get(name) ?? "";
      for (const option of options) select.add(new Option(option.label ?? option.value, option.value));
      // An old link may name a value that is gone. It shows as it is, and fits no code.
      if (value && !options.some((option) => option.value === value)) select.add(new Option(value));
      select.value = value;
      (select.parentElement as HTMLElement).hidden = !value && !options.length;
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
      await withStore(base, async (store) => {
        const [facets, choices] = await Promise.all([store.part("facets"), choicesOf(store), store.loadLines()]);
        const having = await Promise.all(
          chosen.map(async ({ name, value }) => new Set(await choices.find((own) => own.name === name)?.codes(value))),
        );
        if (turn !== this.turn) return;
        const found = withText(store, this.text.value);
        // Words that no code has may be a paste that was meant for the look-up box, and hold a token.
        this.remember(found.length && wordsOfName(this.text.value).length ? [this.text, ...chosen] : chosen);
        const ids = found.filter((id) => having.every((codes) => codes.has(id)));
        const places = { count: ids.length.toLocaleString(), total: store.entry.ends[0].toLocaleString() };
        if (ids.length) this.show(words.filterCount(places), true, table(columnsOf(store, facets, ids), ids));
        else this.show([words.filterNothing], true);
      });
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
  const filters = new Filters(root, await withStore(base, choicesOf));
  await filters.update();
  root.hidden = false;
  // A link with filters is after the list, which is far down the page.
  if (part(document, "#code-list").hidden && (!scrollY || location.hash === "#code-list")) root.scrollIntoView();
}
