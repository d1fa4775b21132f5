// Each function here reads one kind of evidence, and scores the pages that it speaks for.

import { fitting, guideCorpus, lineCorpus, respelt, sentenceCorpus, sharing } from "./corpus";
import type { Claim } from "./envelope";
import { mentionsIn, type Name, resembling } from "./names";
import type { Store } from "./store";
import { type Hit, type Reason, weight } from "./tally";
import { wordsOf } from "./text";

export function byName({ id, role, text }: Name, score: number, why: [Reason, string]): Hit {
  return { id, score, why: role === "own" ? why : [role, text] };
}

export function byClaim(names: Name[], { where }: Claim): Hit[] {
  return names.map((name) =>
    byName(name, weight.claim + 20 * +(name.role === "own"), [where ? "member" : "block", where]),
  );
}

/** The codes that a value which was cut short may be the start of. */
export function byStart({ entry }: Store, start: string): Hit[] {
  return entry.names.flatMap((name, id) =>
    id < entry.ends[0] && name.startsWith(start) ? { id, score: weight.start + +(name === start) } : [],
  );
}

export function byResemblance(store: Store, typed: string): Hit[] {
  // 4.2.1 and 421 have the same characters, but are other numbers.
  const hasLetters = /\p{L}/u.test(typed);
  return resembling(store, typed).map(([name, score]) =>
    hasLetters && score >= weight.sameWords
      ? byName(name, score, ["spelling", typed])
      : { id: name.id, score, alias: name.role === "alias" ? name.text : undefined },
  );
}

export function byMention(store: Store, text: string): Hit[] {
  return mentionsIn(store, text).flatMap((mention) => {
    const { id, strength, text: name } = mention;
    if (store.kind(id) !== "code") return strength > 2 ? { id, score: weight.word } : [];
    if (strength > 2) return byName(mention, weight.mention, ["mention", name]);
    if (strength < 2) return { id, score: weight.word + 4 * strength };
    return /^\d+$/.test(name) ? byName(mention, weight.announced, ["mention", name]) : { id, score: weight.announced };
  });
}

/** The codes whose status starts with the digits. */
export function byStatus({ entry }: Store, digits: string, score: number): Hit[] {
  return entry.statuses.flatMap((own, id) =>
    own?.some((status) => `${status}`.startsWith(digits)) ? { id, score } : [],
  );
}

/** The codes for a status among some words, as in "429 quota". */
export function byStatusAndWords(store: Store, typed: string): Hit[] {
  const [, before, status, after] = /^(.*?)\b([45]\d\d)\b(.*)$/.exec(typed) ?? [];
  return (status ? resembling(store, `${before} ${after}`) : []).flatMap(([{ id }, score]) =>
    store.entry.statuses[id]?.includes(Number(status)) ? { id, score: Math.min(score, weight.start) } : [],
  );
}

/** An HTTP answer with no code in it comes from before the service's own code runs. */
export function byHttpAnswer({ entry }: Store, status: number, among: number[], isWhole: boolean): Hit[] {
  return among
    .filter((id) => entry.statuses[id]?.includes(status))
    .map((id) => ({ id, score: weight.httpAnswer, why: isWhole ? ["status", `${status}`] : undefined }));
}

/** The operations whose method and path fit a request line, which may lack the method. The one with most constant steps comes first. */
export function byRoute({ titles, entry }: Store, line: string): Hit[] {
  const steps = line.replace(/\?.*|\/$|\w+:\/\/[^/]+/g, "").split("/");
  return titles.flatMap((route, id) => {
    const own = id >= entry.ends[1] && steps.length > 1 ? route.split("/") : [];
    const fits =
      own.length === steps.length &&
      own.every((step, i) => step === steps[i] || (i ? step.startsWith("{") : !steps[0]));
    return fits ? { id, score: weight.sameTitle - route.split("{").length / 10 } : [];
  });
}

/** The codes with the title that a response carries, perhaps after a prefix as in "CF-NotFound". */
export function byTitle({ titles, entry }: Store, sent: string): Hit[] {
  const forms = [sent, sent.replace(/^\w+[-.:]/, "")];
  return titles.flatMap((title, id) =>
    title && id < entry.ends[0] && forms.includes(title)
      ? { id, score: weight.titleMember, why: ["title", title] }
      : [],
  );
}

export async function bySentence(store: Store, texts: string[]): Promise<Hit[]> {
  const fits = fitting(sentenceCorpus(await store.part("sentences")), texts);
  return fits.flatMap(({ passage, length, count, isWhole, values }): Hit | [] => {
    const { id, text } = passage;
    const closeness = length / 10 + (values ? 0.05 : 0);
    // A few words may stand in any text by chance.
    if (count >= 5 || (isWhole && (count >= 3 || values))) {
      return { id, score: weight.sentence + closeness, why: ["sentence", text], passage, values };
    }
    return count > 1 ? { id, score: weight.word + closeness + (isWhole || values ? 8 : 0), passage } : [];
  });
}

export async function byFullText(store: Store, text: string): Promise<Hit[]> {
  const [sentences, guides] = await Promise.all([store.part("sentences"), store.part("guides"), store.loadLines()]);
  const [inSentences, inLines, inGuides] = [sentenceCorpus(sentences), lineCorpus(store), guideCorpus(guides)];
  const words = respelt([inSentences, inLines, inGuides], wordsOf(text.slice(0, 2000)));
  // Many words in their very order are a quotation, which beats a name that has some of them.
  const score = (share: number) => weight.text * share * (share > 0.89 && words.length > 3 ? 1.5 : 1);
  return [
    ...sharing(inSentences, words).map(([passage, share]) => ({
      id: passage.id,
      score: score(share),
      passage,
    })),
    ...sharing(inLines, words).map(([{ id }, share]) => ({ id, score: score(share) - 1 })),
    ...sharing(inGuides, words).map(([{ id, row, text }, share]) => ({
      id,
      score: score(share) - 1,
      passage: { text, anchor: guides.anchors?.[row], heading: guides.headings?.[row] },
    })),
  ];
}
