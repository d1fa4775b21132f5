// Full-text search over sentences and guides, and the fitting of a sentence with wildcards.

import { memo, type Store, type Texts } from "./store";
import { append, distance, spaced, wordsOf } from "./text";

const wildcard = /(\{[^\s{}]+\}|%(?:\d+\$)?[-+#0]?\d*(?:\.\d+)?[sdifvq]\b)/;
/** A wildcard with the letters that touch it, as in "{n}MB", which run into its value. */
const wildcardWord = new RegExp(`\\w*(?:${wildcard.source.slice(1, -1)})\\w*`);
const maxValue = 400;
const maxShortlist = 300;

/** A text of the index, numbered as in its part. */
export interface Passage {
  id: number;
  row: number;
  text: string;
  /** The runs of words between its wildcards. */
  runs: string[];
  distinct: number;
}

function build(part: Texts, split: (text: string, row: number) => string[]) {
  const rows = new Map<string, number[]>();
  let id = 0;
  const passages = part.texts.map((text, row): Passage => {
    let distinct = 0;
    const runs = split(text, row).map((run) => {
      const words = wordsOf(run);
      for (const word of words) {
        if (rows.get(word)?.at(-1) === row) continue;
        append(rows, word, row);
        distinct++;
      }
      return words.length ? spaced(words) : "";
    });
    id += part.steps[row] ?? 0;
    return { id, row, text, runs, distinct };
  });
  return { passages, rows };
}

export type Corpus = ReturnType<typeof build>;
export const sentenceCorpus = memo((part: Texts) => build(part, (text) => text.split(wildcardWord)));
export const guideCorpus = memo((part: Texts) => build(part, (text, row) => [part.headings?.[row] ?? "", text]));
/** The title of each code, or the start of its meaning. The store's lines must be loaded. */
export const lineCorpus = memo((store: Store) => {
  const texts = Array.from({ length: store.entry.ends[0] }, (_, id) => store.line(id));
  return build({ texts, steps: texts.map((_, id) => Math.min(id, 1)) }, (text) => [text]);
});

/** Finds runs in order, each near the last, and returns what lies before, between and after them. */
function gapsAround(text: string, runs: string[], overlap: number): string[] | undefined {
  const first = runs.find(Boolean) ?? "";
  for (
    let from = text.indexOf(first), tries = 0;
    from >= 0 && tries < 8;
    from = text.indexOf(first, from + 1), tries++
  ) {
    const gaps: string[] = [];
    let end = from;
    const fits = runs.filter(Boolean).every((run, i, { length }) => {
      const near = text.slice(end, end + maxValue + run.length);
      // The last value may have full stops of its own, as 12.5 does.
      const at = run === "." && i === length - 1 ? near.search(/\.(?!\w)/) : near.indexOf(run);
      gaps.push(text.slice(i ? end : 0, end + at));
      end += at + run.length - overlap;
      return at >= 0;
    });
    if (fits) return [...gaps, text.slice(end)];
  }
}

export interface Fit {
  passage: Passage;
  /** The length of its constant words, and their number. */
  length: number;
  count: number;
  /** Whether it is all of one of the texts. */
  isWhole: boolean;
  /** The values of its wildcards, where punctuation and case fit too. */
  values?: Map<string, string>;
}

/** The sentences that stand in one of the texts, whatever fills their wildcards. */
export function fitting({ passages, rows }: Corpus, texts: string[]): Fit[] {
  const fits: Fit[] = [];
  for (const text of texts) {
    const words = wordsOf(text);
    const line = spaced(words);
    const counts = new Uint16Array(passages.length);
    for (const word of new Set(words)) for (const row of rows.get(word) ?? []) counts[row] = (counts[row] ?? 0) + 1;
    // A long text may hold every word of every sentence; each try reads all of it.
    let tries = 2e8 / line.length;
    for (const passage of passages) {
      const { runs, distinct, row } = passage;
      const gaps = distinct && counts[row] === distinct && tries-- > 0 && gapsAround(line, runs, 1);
      if (!gaps) continue;
      const constant = runs.join("");
      const isWhole = !(runs[0] && gaps[0]?.trim()) && !(runs.at(-1) && gaps.at(-1)?.trim());
      const count = wordsOf(constant).length;
      fits.push({ passage, length: constant.length, count, isWhole, values: valuesIn(text, passage.text) });
    }
  }
  return fits;
}

function valuesIn(text: string, template: string): Map<string, string> | undefined {
  const pieces = template.split(wildcard);
  const runs = pieces.filter((_, i) => i % 2 === 0);
  const gaps = gapsAround(text, runs, 0);
  if (!gaps) return;
  const values = new Map<string, string>();
  let gap = 0;
  runs.forEach((run, i) => {
    if (run) gap++;
    const name = pieces[2 * i + 1]?.slice(1, -1);
    const value = gaps[gap];
    // At either end of the sentence, nothing tells where the value stops and the rest of a log line starts.
    const isBounded = run && runs[i + 1];
    if (name && value && (isBounded || !/\s/.test(value))) values.set(name, value);
  });
  return values;
}

/** Completes the last word and corrects the others, where no corpus has them as they are. */
export function respelt(corpora: Corpus[], words: string[]): string[] {
  return words.slice(0, 48).map((word, i) => {
    if (corpora.some(({ rows }) => rows.has(word)) || word.length < 3 || words.length > 12) return word;
    let near = word;
    for (const { rows } of corpora) {
      for (const known of rows.keys()) {
        if (i === words.length - 1 && known.startsWith(word)) return known;
        if (word.length > 4 && distance(word, known, 1) <= 1) near = known;
      }
    }
    return near;
  });
}

/** The passages that have most of the words, with a share from 0 to 1 that also counts their order. */
export function sharing({ passages, rows }: Corpus, spelt: string[]): [Passage, number][] {
  const weights = new Float32Array(passages.length);
  let total = 0;
  for (const word of new Set(spelt)) {
    const having = rows.get(word) ?? [];
    // A word that no passage has may be a value, so it weighs no more than an everyday one.
    const weight = having.length ? Math.log(1 + passages.length / having.length) : 1.5;
    total += weight;
    for (const row of having) weights[row] = (weights[row] ?? 0) + weight;
  }
  const share = ({ row }: Passage) => (weights[row] ?? 0) / total;
  const pairs = spelt.slice(1).map((word, i) => ` ${spelt[i]} ${word} `);
  const phrase = spaced(spelt);
  const shortlist: Passage[] = [];
  weights.forEach((weight, row) => {
    if (weight > 0.4 * total && passages[row]) shortlist.push(passages[row]);
  });
  return shortlist
    .sort((a, b) => share(b) - share(a))
    .slice(0, maxShortlist)
    .map((passage) => {
      const has = (run: string) => passage.runs.some((own) => own.includes(run));
      const order = pairs.length ? pairs.filter(has).length / pairs.length : 0.5;
      const opens = passage.runs[0]?.includes(phrase);
      return [passage, 0.5 * share(passage) + 0.4 * order + (opens ? 0.09 : 0) + 0.01 / passage.distinct];
    });
}
