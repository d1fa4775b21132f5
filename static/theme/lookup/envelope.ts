// Finds what a pasted response says in the places where the catalog's envelopes put a code.

import { isAt, isEnclosed, isSameKey, keysTo, type Member } from "./members";
import { codesFor, isCodeLike, isCodeNumber, named } from "./names";
import { type Entry, memo, type Place, type Store } from "./store";
import { isIdentifier } from "./text";

/** A value that stands where a code belongs. */
export interface Claim {
  value: string;
  isKnown: boolean;
  /** The path of its member, or "" for a text block. */
  where: string;
  member?: Member;
  /** How much it looks like an envelope's: 0 is loose in a line, 4 is whole and beside the other members. */
  likeness: number;
}

export function membersFor(entry: Entry, slot: Place["slot"], members: Member[]): Member[] {
  const places = entry.places.filter((place) => place.slot === slot);
  return members.filter((member) => member.form !== "nested" && places.some((place) => isAt(member, place.path)));
}

const keysIn = memo((frame: Member["frame"]) => [...new Set(frame.members.slice(0, 64).map(({ key }) => key))]);

function isInLogRecord(member: Member): boolean {
  return keysIn(member.frame).some((key) => /^(level|levelname|severity|stack)$/i.test(key));
}

/** Other bodies have an error.code too, and may keep a status or a class of errors in it. */
function isOfJsonRpc({ value, frame }: Member): boolean {
  return /^-\d+$/.test(value) || (!!frame.parent && keysIn(frame.parent).includes("jsonrpc"));
}

function memberClaim(store: Store, member: Member, place: Place): Claim | [] {
  const { path, beside } = place;
  const { value, form, key } = member;
  if (!isSameKey(key, path.at(-1))) return [];
  if (!value || value === "about:blank" || form === "nested" || isAt(member, ["content", "type"])) return [];
  const isKnown = codesFor(store, value).length > 0;
  const enclosed = isEnclosed(member);
  // Under another spelling, as in "Error: not_found", it is more often a host's word than a member.
  if (key !== path.at(-1) && !(enclosed && isKnown)) return [];
  // Loggers put sentences under such keys as "error".
  if (path.length === 1 && /\s/.test(value) && !isKnown) return [];
  const hasCompany = keysIn(member.frame).some((other) => beside.some((wanted) => isSameKey(wanted, other)));
  const isLikely = isKnown || isCodeLike(store, value);
  // A client library may hand over the inner object alone, or under a name of its own.
  const isInPlace = isAt(member, path);
  if (!isInPlace && !(enclosed && hasCompany && isLikely)) return [];
  // "error: timeout while reading" and "error: null" name no code.
  if (form === "loose" && !isIdentifier(value)) return [];
  if (form === "bare" && !isIdentifier(value)) {
    const isLiteral = /^(null|nil|none|undefined|true|false)$/i.test(value);
    if (!(enclosed && (isKnown || /^-?\d+$/.test(value))) && !(hasCompany && isLikely && !isLiteral)) return [];
  }
  let likeness = form === "cut" ? 1 : hasCompany || !beside.length ? 4 : 3;
  if (!enclosed || !isInPlace) likeness = +(hasCompany && isLikely);
  if (!isKnown && isInLogRecord(member)) likeness = 0;
  if (place === store.entry.places[0] && !isOfJsonRpc(member)) {
    if (!isKnown) return [];
    likeness = 0;
  }
  return { value, isKnown, where: isInPlace ? path.join(".") : key, member, likeness };
}

/** The codes that open a text block, perhaps behind a host's own words. */
function blockClaims(store: Store, block: string): Claim[] {
  const starts = [0, ...[...block.matchAll(/: /g)].map(({ index }) => index + 2)];
  return store.entry.texts.flatMap(([before, after]) =>
    starts.flatMap((start) => {
      const from = start + before.length;
      const value = block.slice(from, after ? Math.max(block.indexOf(after, from + 1), 0) : undefined);
      const isKnown = codesFor(store, value).length > 0;
      const isLikely = isIdentifier(value) ? isKnown || isCodeLike(store, value) : isKnown && !start;
      return block.startsWith(before, start) && isLikely ? { value, isKnown, where: "", likeness: 2 } : [];
    }),
  );
}

/** Returns the claims of a text, the likeliest first. */
export function claimsOf(store: Store, text: string, members: Member[]): Claim[] {
  const places = store.entry.places.filter(({ slot }) => slot === "code");
  const blocks = [text, ...members.filter(({ key }) => key === "text").map(({ value }) => value)];
  const claims = [
    ...members
      .filter(({ key }) => places.some(({ path }) => isSameKey(key, path.at(-1))))
      .flatMap((member) => places.flatMap((place) => memberClaim(store, member, place))),
    ...blocks.flatMap((block) => blockClaims(store, block.slice(0, 300))),
  ];
  const depth = (claim: Claim) => claim.member?.frame.depth ?? 0;
  return claims.sort((a, b) => b.likeness - a.likeness || depth(a) - depth(b) || +b.isKnown - +a.isKnown);
}

/**
 * Picks the claim that is the service's. A logger, a client library or a JSON-RPC error may wrap
 * the response in an error of its own, whose code the catalog does not know.
 */
export function serviceClaim(claims: Claim[]): Claim | undefined {
  const [first] = claims;
  const isWrapped = ({ member }: Claim) =>
    member && keysTo(member).some((key) => /^(response|body|structured_?content)$/i.test(key));
  if (!first || first.isKnown || isWrapped(first)) return first;
  const isForeign = !first.likeness || /^(-32\d{3}|ERR_\w+)$/.test(first.value);
  return claims.find((claim) => claim.isKnown && (isForeign || isWrapped(claim))) ?? first;
}

/** The error of a WWW-Authenticate challenge, "" for a challenge without one, or undefined for no challenge. */
export function challengeOf(text: string): string | undefined {
  const challenge = /(?:www-authenticate|\b(?:Bearer|DPoP) +(?:realm|error|scope|resource)\w*=).*/i.exec(text)?.[0];
  return challenge && (/\berror *= *"?([\w.:/-]+)/.exec(challenge)?.[1] ?? "");
}

const announcement =
  /\b((?:error[ _]?)?code|error|failed with)(?![./-]\w)(?=\W{1,4}?(-32\d{3}|\w[\w./-]{0,200}\w)(?![\w(]|[./-]\w))/gi;

/** The unknown code that a log line announces with no envelope around it, and whether it says "error code". */
export function announcedIn(store: Store, text: string): { value: string; isLabelled: boolean } | undefined {
  for (const [, label = "", value = ""] of text.matchAll(announcement)) {
    // A log's level may be followed by a process's number, and "Error:" by a file's name.
    const isName = /^error$/i.test(label) ? /^[a-z]+_\w+$/i.test(value) : isIdentifier(value);
    const isNumber = /^-32\d{3}$/.test(value) || (label !== "ERROR" && isCodeNumber(store, value));
    if (!isNumber && !(isName && isCodeLike(store, value))) continue;
    return named(store, value).length ? undefined : { value, isLabelled: /^error.?code/i.test(label) };
  }
}

/** How client libraries and logs give a status, the surest way first. */
const statusPatterns = [
  /(?:status(?:[ _]?code)?|returned error)\W{1,4}([1-5]\d\d)\b/i,
  /^([1-5]\d\d)(?: [A-Z]|$)/,
  /(?:^|[\s'"`[(])([45]\d\d) \(?[A-Z][a-z]+/,
];

/** The HTTP status that a text gives, or 0. After redirects, the last status line counts. */
export function statusOf(entry: Entry, text: string, members: Member[]): number {
  const line = [...text.matchAll(/\bHTTP(?:\/[\d.]+"?)?(?: Error)?:? ([1-5]\d\d)\b/gi)].at(-1);
  const stated =
    line?.[1] ??
    membersFor(entry, "status", members)[0]?.value ??
    statusPatterns.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  return Number(stated) || 0;
}

/** The sentences that a text holds in members: where the envelope puts its own, then where others do. */
export function sentencesOf(entry: Entry, members: Member[]): string[] {
  const usual = members.filter(({ key, form }) => form !== "nested" && /^(message|msg|text|detail|error)$/.test(key));
  const values = [...membersFor(entry, "message", members), ...usual].map(({ value }) => value);
  return [...new Set(values.filter((value) => value.includes(" ")))].slice(0, 8);
}
