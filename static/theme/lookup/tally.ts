// Adds up the evidence for each page.

export type Reason =
  | "exact"
  | "spelling"
  | "alias"
  | "signal"
  | "member"
  | "block"
  | "challenge"
  | "mention"
  | "sentence"
  | "title"
  | "status";

export interface Hit {
  id: number;
  score: number;
  /** What makes it the answer, unless another hit does as well; and the text that the reason speaks of. */
  why?: [Reason, string];
  /** The sentence or the section that matched. */
  passage?: { text: string; anchor?: string; heading?: string };
  /** The former name that matched. */
  alias?: string;
  /** What stood in the wildcards of its sentence. */
  values?: Map<string, string>;
}

/** What each kind of evidence scores, on one scale. Closeness within a kind adds a little. */
export const weight = {
  claim: 300,
  titleMember: 200,
  sentence: 100,
  sameLetters: 94,
  mention: 92,
  sameWords: 90,
  sameTitle: 88,
  start: 80,
  inside: 72,
  typo: 68,
  someWords: 62,
  twoTypos: 56,
  inTitle: 54,
  announced: 52,
  text: 50,
  httpAnswer: 48,
  typoInStart: 44,
  word: 32,
  status: 20,
};

export class Tally {
  private readonly hits = new Map<number, Hit>();

  /** Adds one kind of evidence, of which each page's best counts. Evidence that agrees with stronger adds a little. */
  add(evidence: Hit[]): this {
    const seen = new Set<number>();
    for (const hit of evidence.sort(byScore)) {
      if (seen.has(hit.id)) continue;
      seen.add(hit.id);
      const old = this.hits.get(hit.id);
      const [best, other] = old && old.score >= hit.score ? [old, hit] : [hit, old];
      this.hits.set(hit.id, other ? { ...other, ...best, score: best.score + other.score / 20 } : hit);
    }
    return this;
  }

  has(id: number): boolean {
    return this.hits.has(id);
  }

  ranked(): Hit[] {
    return [...this.hits.values()].sort(byScore);
  }
}

function byScore(a: Hit, b: Hit): number {
  return b.score - a.score;
}
