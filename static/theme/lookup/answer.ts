// The answer in place: a code's own page lends its first screen and the descriptions of its fields.

import * as words from "../words.gen";
import { base, type Child, code, el, link } from "./dom";
import { membersOf } from "./fields";
import { isEnclosed } from "./members";
import type { Result } from "./search";
import type { Store } from "./store";
import type { Hit, Reason } from "./tally";

const reasons: Record<Reason, (places: Record<"code" | "text", Node>) => Child[]> = {
  exact: words.whyExact,
  spelling: words.whySpelling,
  alias: words.whyAlias,
  signal: words.whySignal,
  member: words.whyMember,
  block: words.whyBlock,
  challenge: words.whyChallenge,
  mention: words.whyMention,
  sentence: words.whySentence,
  title: words.whyTitle,
  status: words.whyStatus,
};

const maxShown = 300;

function shortened(text: string): string {
  return text.length > maxShown ? `${text.slice(0, maxShown)}…` : text;
}

export function reasonFor(store: Store, { id, why = ["exact", ""] }: Hit): Child[] {
  return reasons[why[0]]({ code: code(store.name(id)), text: code(why[1]) });
}

const pages = new Map<string, string>();

async function pageAt(address: string): Promise<Document> {
  if (!pages.has(address)) {
    const response = await fetch(base + address);
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    pages.set(address, await response.text());
  }
  return new DOMParser().parseFromString(pages.get(address) ?? "", "text/html");
}

function pastedValues({ entry }: Store, page: Document, hit: Hit, { pasted }: Result): HTMLElement[] {
  const rows = [...page.querySelectorAll<HTMLElement>("#fields-table tr[data-field]")];
  const found = rows.map((row) => {
    const name = row.dataset.field ?? "";
    // The items of a list each have the field.
    const members = (pasted ? membersOf(entry, pasted, name) : []).slice(0, name.includes("[]") ? 5 : 1);
    const values = members.map(({ value, form }) => (form === "cut" ? `${value}…` : value || '""'));
    // What looks like a loose member may be the sentence's own words, as in "Unknown param: size."
    const inSentence = !members.some(isEnclosed) && hit.values?.get(name);
    return { name, values: inSentence ? [inSentence] : values, description: row.lastElementChild };
  });
  const hasParts = (whole: string) =>
    found.some(({ name, values }) => values.length && (name.startsWith(`${whole}.`) || name.startsWith(`${whole}[]`)));
  return found
    .filter(({ name, values }) => values.length && !hasParts(name))
    .map(({ name, values, description }) =>
      el(
        "div",
        "",
        el("dt", "", code(name)),
        el("dd", "lookup-value", ...values.map((value) => code(shortened(value.replace(/\s+/g, " "))))),
        el("dd", "", ...(description?.childNodes ?? [])),
      ),
    );
}

export async function answerFor(store: Store, hit: Hit, result: Result): Promise<Child[]> {
  const page = await pageAt(store.address(hit.id));
  const values = pastedValues(store, page, hit, result);
  const answer = page.getElementById("answer") ?? undefined;
  // The page under the dialog has these ids too.
  for (const element of page.querySelectorAll("[id]")) element.removeAttribute("id");
  return [
    el("h2", "lookup-code", code(store.name(hit.id))),
    answer,
    values.length > 0 && el("div", "lookup-values", el("h3", "", words.yourValues), el("dl", "", ...values)),
  ];
}

export function unknownNotice(name: string): Child[] {
  return words.unknownCode({ code: code(shortened(name)) });
}

export function adviceFor(store: Store, { hits, similar = [] }: Result): Child[] {
  const advice = el("div", "lookup-advice", words.unknownAdvice);
  // The build has sanitised it, like the rest of the catalog's prose.
  if (store.entry.advice) advice.innerHTML = store.entry.advice;
  const links = similar.flatMap(({ id }) => [" ", link(store.address(id), code(store.name(id)))]);
  return [
    advice,
    links.length > 0 && el("p", "lookup-similar", words.similarCodes, ...links),
    hits.length > 0 && el("p", "lookup-similar", words.didYouMean),
  ];
}
