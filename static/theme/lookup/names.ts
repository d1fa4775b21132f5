// Finds pages by name: exactly, loosely as people type, or mentioned somewhere in a text.

import { memo, type Store } from "./store";
import { weight } from "./tally";
import { append, distance, isIdentifier, spaced, wordsOfName } from "./text";

export interface Name {
  id: number;
  text: string;
  /** A signal is what stands for a code on the wire in place of its name, such as a JSON-RPC number. */
  role: "own" | "alias" | "signal";
}

export interface Mention extends Name {
  /** From 0, for a word that may be there by chance, to 3, for one that cannot be. */
  strength: number;
}

export const bareChallenge = "WWW-Authenticate";
const wordPattern = /[\p{L}\p{N}_]+/gu;

const namesOf = memo(({ entry }: Store) => {
  const all: Name[] = entry.names.map((text, id) => ({ id, text, role: "own" }));
  for (const [text, id] of entry.aliases) all.push({ id, text, role: "alias" });
  for (const [text, id] of entry.signals) if (text !== entry.names[id]) all.push({ id, text, role: "signal" });
  const byLower = new Map<string, Name[]>();
  // For names of several words: where such a name starts and ends, from the start of its first word.
  const spans = new Map<string, Set<number>>();
  for (const name of all) {
    if (name.role === "own" && name.id >= entry.ends[2]) continue;
    const lower = name.text.toLowerCase();
    append(byLower, lower, name);
    if (/^\w*$/.test(lower)) continue;
    const first = lower.match(wordPattern)?.[0] ?? "";
    spans.set(
      first,
      (spans.get(first) ?? new Set<number>()).add(lower.length * 16 + Math.min(lower.indexOf(first), 15)),
    );
  }
  return { all, byLower, spans };
});

const spellingsOf = memo((store: Store) =>
  namesOf(store).all.map((name) => {
    const words = wordsOfName(name.text);
    return { name, letters: words.join(""), words: spaced(words), count: words.length };
  }),
);

const titleWordsOf = memo((titles: string[]) => titles.map((title) => spaced(wordsOfName(title))));

/** Does ahead of the first query what that would have to wait for. */
export const prepare: (store: Store) => void = spellingsOf;

/** The names that are the text in any case. Those in the same case shut out the rest. */
export function named(store: Store, text: string): Name[] {
  const names = namesOf(store).byLower.get(text.toLowerCase()) ?? [];
  const exact = names.filter((name) => name.text === text);
  return exact.length ? exact : names;
}

/** The codes that a value on the wire stands for: by name, or by the address of their page. */
export function codesFor(store: Store, value: string): Name[] {
  const codes = named(store, value).filter(({ id, text }) => text === value && store.kind(id) === "code");
  const slug = /\/errors\/([^/\s]+)\/?(?:[#?]\S*)?$/.exec(value)?.[1];
  const id = codes.length || !slug ? undefined : addressesOf(store).get(`errors/${slug}/`);
  return id === undefined ? codes : [{ id, text: value, role: "own" }];
}

/** Which cases and separators a name has. */
function styleOf(name: string): string {
  return [/[a-z]/, /[A-Z]/, /_/, /\./, /-/, /[:/]/, /\s/].map((kind) => +kind.test(name)).join("");
}

const stylesOf = memo(({ entry }: Store) => new Set(entry.names.slice(0, entry.ends[0]).map(styleOf)));

/** Whether a word is written like the catalog's codes, unlike a file or a client's exception, and is no tool. */
export function isCodeLike(store: Store, word: string): boolean {
  return stylesOf(store).has(styleOf(word)) && !named(store, word).some(({ id }) => store.kind(id) !== "code");
}

const lengthsOf = memo(
  ({ entry }: Store) => new Set(entry.names.flatMap((name) => (/^\d+$/.test(name) ? name.length : []))),
);

/** Whether a word is a number of as many digits as some code has, and too many for a status. */
export function isCodeNumber(store: Store, word: string): boolean {
  return /^\d{4,}$/.test(word) && lengthsOf(store).has(word.length);
}

const addressesOf = memo((store: Store) => new Map(store.entry.names.map((_, id) => [store.address(id), id])));

/** The names that resemble what was typed, or whose title does, each with a score. */
export function resembling(store: Store, typed: string): [Name, number][] {
  const found: [Name, number][] = [];
  const words = wordsOfName(typed);
  const letters = words.join("");
  if (!letters) return found;
  const starts = words.map((word) => ` ${word}`);
  const sorted = `${[...words].sort()}`;
  const phrase = spaced(words);
  const titles = titleWordsOf(store.titles);
  const limit = letters.length < 3 ? 0 : letters.length < 8 ? 1 : 2;
  for (const { name, letters: own, words: ownWords, count } of spellingsOf(store)) {
    if (name.text === bareChallenge) continue;
    const title = (name.role === "own" && titles[name.id]) || "";
    let score = 0;
    if (own === letters) score = weight.sameLetters;
    else if (title === phrase) score = weight.sameTitle;
    else if (own.includes(letters)) {
      score = own.startsWith(letters) ? weight.start : weight.inside;
      if (ownWords.includes(phrase)) score += 4;
      // A letter or two inside a word are there by chance.
      else if (letters.length < 3 && !ownWords.includes(` ${letters}`)) continue;
    } else if (starts.every((start) => ownWords.includes(start))) {
      const isShuffled = count === words.length && `${ownWords.trim().split(" ").sort()}` === sorted;
      score = isShuffled ? weight.sameWords : weight.someWords;
    }
    if (score < weight.typo) {
      const edits = distance(letters, own, limit);
      if (edits <= limit) score = Math.max(score, edits > 1 ? weight.twoTypos : weight.typo);
    }
    if (!score && title && starts.every((start) => title.includes(start) || ownWords.includes(start))) {
      score = weight.inTitle;
    }
    // A name that is still being typed may have a typo already.
    if (!score && letters.length >= 6 && own[0] === letters[0]) {
      const isNear = (extra: number) => distance(letters, own.slice(0, letters.length + extra), 1) <= 1;
      if ([0, 1, -1].some(isNear)) score = weight.typoInStart;
    }
    if (score) found.push([name, score + 1 / (2 + own.length) + (name.text.includes(typed) ? 0.5 : 0)]);
  }
  return found;
}

/** The names that stand in a text as whole words, in order. Of names that overlap, the longest counts. */
export function mentionsIn(store: Store, text: string): Mention[] {
  const { byLower, spans } = namesOf(store);
  const best = new Map<number, Mention>();
  let covered = 0;
  for (const { 0: word, index } of text.matchAll(wordPattern)) {
    if (index < covered) continue;
    const lower = word.toLowerCase();
    let start = index;
    let end = byLower.has(lower) ? index + word.length : 0;
    for (const span of spans.get(lower) ?? []) {
      const from = index - (span % 16);
      const to = from + (span >> 4);
      if (to >= end && byLower.has(text.slice(from, to).toLowerCase()) && !/\w/.test(text[to] ?? "")) {
        [start, end] = [from, to];
      }
    }
    if (!end) continue;
    covered = end;
    const written = text.slice(start, end);
    const strength = strengthOf(written, text.slice(Math.max(start - 20, 0), start), text.slice(end, end + 2));
    for (const name of strength < 0 ? [] : named(store, written)) {
      const mention = { ...name, strength: name.text === written ? strength : Math.max(strength - 2, 0) };
      if (mention.strength > (best.get(name.id)?.strength ?? -1)) best.set(name.id, mention);
    }
  }
  return [...best.values()].filter(({ text }) => text !== bareChallenge);
}

function strengthOf(name: string, before: string, after: string): number {
  const isAnnounced = /(code|err|error|reason|failed|failed with)\W{1,5}$/i.test(before);
  const isJoined = /\w[./-]$/.test(before) || /^[./-]\w/.test(after);
  // Parts of times, versions, addresses and line numbers.
  if (/^[\d.]+$/.test(name) && !isAnnounced && (isJoined || /\w:$/.test(before) || /^:\d/.test(after))) return -1;
  if (/^[./-]\w/.test(after)) return 0;
  if (isIdentifier(name)) return isJoined && !/(code|error)s?\.$/i.test(before) ? 1 : 3;
  return isAnnounced ? 2 : +/["'[(]$/.test(before);
}
