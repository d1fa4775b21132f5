// Decides which page a query is after. It takes the cheapest evidence first, and loads more of the
// index only while the answer is open. It knows nothing of the DOM.

import { cleaned } from "./cleaning";
import { announcedIn, challengeOf, claimsOf, membersFor, sentencesOf, serviceClaim, statusOf } from "./envelope";
import {
  byClaim,
  byFullText,
  byHttpAnswer,
  byMention,
  byName,
  byResemblance,
  byRoute,
  bySentence,
  byStart,
  byStatus,
  byStatusAndWords,
  byTitle,
} from "./evidence";
import type { Pasted } from "./fields";
import { type Member, readMembers, unescaped } from "./members";
import { bareChallenge, codesFor, isCodeLike, named } from "./names";
import type { Store } from "./store";
import { type Hit, Tally, weight } from "./tally";
import { isIdentifier } from "./text";

export interface Result {
  /** In order of rank. */
  hits: Hit[];
  /** The first hit, where it is the answer. */
  sure?: Hit;
  /** A code that the catalog lacks. */
  unknown?: string;
  /** Codes spelt like an unknown one that a response carried. They are no results. */
  similar?: Hit[];
  pasted?: Pasted;
}

/** So many results fill the list. */
export const listLength = 20;
const maxTyped = 200;
/** A code may come in quotes, after a word as in "error 1000", or as a constant such as ErrorCode.NOT_FOUND. */
const wrapping = /^["'`]+|^(?:(?:[Ee]rror|[Cc]ode):? )+|^\w*(?:Code|Error)s?\.|["'`.,:;]+$/g;
const queryString = /^((?:[A-Z]+ )?\S*\/[^\s?]*)\?\S*$/;
const statusQuery =
  /^(?:(?:HTTP|http|[Ss]tatus|[Ee]rror|code):? )*([1-5](?:\d\d|(?=xx$)))(?:xx|((?: [A-Z][a-z]+){1,4}))?$/;

export async function search(store: Store, query: string): Promise<Result> {
  const text = cleaned(query);
  const isLine = text.length <= maxTyped && !text.includes("\n");
  const exact = isLine && searchExact(store, text);
  if (exact) return exact;
  return isLine && !/[\s{"'=]/.test(text) ? searchWord(store, text) : searchText(store, text, isLine);
}

function conclude(store: Store, tally: Tally, pasted?: Pasted): Result {
  const hits = tally.ranked();
  const [first, second] = hits;
  const isSure = first?.why && store.kind(first.id) === "code" && !(second?.why && first.score - second.score < 0.01);
  return { hits, pasted, sure: isSure ? first : undefined };
}

function unknown(store: Store, code: string): Result {
  // Some services put a value in the code, as in FLOOD_WAIT_30.
  const alike = new Tally().add(byResemblance(store, code.slice(0, maxTyped).replace(/_\d+/g, ""))).ranked();
  return { hits: [], unknown: code, similar: alike.filter(({ id }) => store.kind(id) === "code").slice(0, 3) };
}

/** A name, a number or a status, with nothing around it. */
function searchExact(store: Store, text: string): Result | undefined {
  const typed = named(store, text).length ? text : text.replace(wrapping, "");
  const names = named(store, typed).length || /\s/.test(typed) ? named(store, typed) : codesFor(store, typed);
  const tally = new Tally().add(
    names.map((name) => {
      const score = weight.claim + 20 * (+(store.kind(name.id) === "code") + +(name.role === "own"));
      return byName(name, score, [name.text === typed ? "exact" : "spelling", typed]);
    }),
  );
  const [, digits, phrase] = statusQuery.exec(text) ?? [];
  if (digits) tally.add(byStatus(store, digits, weight.sentence));
  // Some services' codes are numbers of three digits too.
  if (digits?.length === 3)
    tally.add(codesFor(store, digits).map((name) => byName(name, weight.claim, ["exact", digits])));
  if (!tally.ranked().length) return;
  const alike = byResemblance(store, phrase ?? typed).filter(
    ({ id, score }) => score >= weight.inside && tally.has(id) === !!phrase,
  );
  return conclude(store, tally.add(alike.map(({ id, score }) => ({ id, score }))));
}

/** One word that is no name: a part of one, a typo, a code that the catalog lacks, or a word of prose. */
async function searchWord(store: Store, word: string): Promise<Result> {
  await store.loadTitles();
  // A word that holds a code is another word.
  const mentions = byMention(store, word).map(({ id }) => ({ id, score: weight.word }));
  // A client library may have a class for each code, such as Acme::Errors::NotFoundError.
  const typed = /(?:^|::|\.)((?:[A-Z][a-z\d]+)+?)(?:Error|Exception)?$/.exec(word)?.[1] ?? word;
  const tally = new Tally().add([...new Set([word, typed])].flatMap((form) => byResemblance(store, form)));
  tally.add(mentions).add(byTitle(store, word)).add(byRoute(store, word));
  const result = conclude(store, tally);
  if (result.sure) return result;
  if (isIdentifier(word) || /^-?\d+$/.test(word)) {
    const score = result.hits[0]?.score ?? 0;
    if (score >= weight.inside) return result;
    // A name that only prose has, such as that of a header or a field, is no code.
    const inProse = score >= weight.twoTypos ? [] : await byFullText(store, word);
    const having = inProse.filter(({ passage }) => passage?.text.includes(word));
    const isInTitle = store.titles.some((title) => title.includes(word));
    const mayBeCode = /^-?\d+$|^\w+$/.test(word) || isCodeLike(store, word);
    if (having.length || isInTitle || !mayBeCode) return conclude(store, tally.add(having));
    return { ...result, unknown: word };
  }
  if (result.hits.length >= listLength) return result;
  return conclude(store, tally.add(await bySentence(store, [word])).add(await byFullText(store, word)));
}

/** What a response says outright: a code in its place or a challenge. */
function stated(store: Store, text: string, members: Member[], challenge?: string) {
  const claim = serviceClaim(claimsOf(store, text, members));
  const challenged = (challenge ? codesFor(store, challenge) : []).map(
    ({ id }): Hit => ({ id, score: weight.claim, why: ["challenge", challenge ?? ""] }),
  );
  let hits: Hit[] = [];
  // A challenge's own error looks like a loose member.
  if (claim && (claim.likeness || !challenge)) {
    hits = claim.member?.form === "cut" ? byStart(store, claim.value) : byClaim(codesFor(store, claim.value), claim);
  }
  const lacking = challenge || (challenge === undefined && claim?.value);
  return { claim, hits: hits.length ? hits : challenged, lacking: !hits.length && !challenged.length && lacking };
}

/** Anything longer: a response, a log line, a sentence or some words. */
async function searchText(store: Store, text: string, isLine: boolean): Promise<Result> {
  const { entry } = store;
  const plain = unescaped(unescaped(unescaped(text)));
  const members = readMembers(text);
  const challenge = challengeOf(plain);
  const { claim, hits, lacking } = stated(store, text, members, challenge);
  if (lacking && (challenge || claim?.likeness)) return unknown(store, lacking);

  const isStated = (hits[0]?.score ?? 0) >= weight.claim;
  const mentions = byMention(store, plain);
  const tally = new Tally()
    .add(hits)
    .add(isStated ? mentions.filter(({ why, id }) => why || store.kind(id) !== "code") : mentions);
  const status = statusOf(entry, plain, members) || (challenge === "" ? 401 : 0);
  const bare = challenge === "" ? codesFor(store, bareChallenge).map(({ id }) => id) : [];
  // A status alone says too little: the body that was left out may hold any code.
  const isBodiless =
    challenge === "" || (/^[\w-]+: /m.test(plain) && /^(< )?HTTP\//m.test(plain) && !/\{|<\w/.test(plain));
  if (!isStated) tally.add(byHttpAnswer(store, status, bare.length ? bare : entry.http, isBodiless));
  if (status) tally.add(byStatus(store, `${status}`, weight.status).filter(({ id }) => !hits.length || tally.has(id)));

  const title = !isStated && membersFor(entry, "title", members)[0];
  const isTyped = isLine && !claim && !/[{"=[]|\d:\d/.test(text.replace(queryString, "$1"));
  if (title || isTyped) await store.loadTitles();
  if (title) tally.add(byTitle(store, title.value));
  if (isTyped) tally.add(byResemblance(store, text)).add(byRoute(store, text)).add(byStatusAndWords(store, text));

  const anchor = (claim?.isKnown && claim.member) || title || membersFor(entry, "message", members)[0];
  const conclusion = () => conclude(store, tally, { members, anchor });
  const early = conclusion();
  const { sure } = early;
  if (sure && sure.score >= (entry.quoted.includes(sure.id) ? weight.titleMember : weight.sameWords)) return early;

  const sentences = sentencesOf(entry, members);
  tally.add(await bySentence(store, [...sentences, plain]));
  const late = conclusion();
  const announced = announcedIn(store, plain);
  if ((late.hits[0]?.score ?? 0) >= weight.sameWords) {
    // A new code may come with the sentence of an old one.
    const code = lacking || (announced?.isLabelled && announced.value);
    const isDoubtful = code && isCodeLike(store, code) && late.hits[0]?.why?.[0] === "sentence";
    return isDoubtful ? { hits: late.hits.slice(0, 3), unknown: code } : late;
  }

  // A text may be cut short inside a code that is in no member of its own.
  const [, last = "", dots] = /([\w.-]*\w)((?:\.\.\.|…).{0,20})?$/.exec(plain.slice(-maxTyped)) ?? [];
  const isCut = dots || members.some(({ form }) => form === "cut");
  const started = isCut && isIdentifier(last) ? byStart(store, last) : [];
  if (started.length) return conclude(store, tally.add(started));

  const code = lacking || announced?.value;
  if (code && !hits.length && challenge === undefined && !named(store, code).length) return unknown(store, code);
  tally.add(await byFullText(store, sentences[0] ?? plain));
  return conclusion();
}
