// Reads names and values out of anything that resembles JSON: as sent, escaped inside a log line,
// cut short, or printed by Python, Node, Ruby or a logfmt logger. It never fails.

/** An object or a list. */
export interface Frame {
  key?: string;
  parent?: Frame;
  start: number;
  depth: number;
  members: Member[];
}

export interface Member {
  key: string;
  value: string;
  /** How the value was written. It is "cut" when the text ends inside it, and "loose" when more words follow it. */
  form: "string" | "cut" | "bare" | "loose" | "nested";
  frame: Frame;
}

const token =
  /(?<!\w)[bu]?(["'`])((?:(?!\1)[^\\\n]|\\.)*)(\1?)|(\w*[{[(])|([}\])])|(=>|[:=])|([,\n])|((?<!\\)\\+["'])|[^\s"'`{}[\](),:=\\]+(?::\/\/[^\s"'`}\]),\\]*)?/g;
const escapes: Record<string, string> = { n: "\n", r: "", t: " " };
const ellipsis = /\\?(\.\.\.|…).*/;
const valueEnd = / *(?:$|[,;\n}\])]|[\w.-]+[:=])/y;
const maxEscapes = 4;
/** A body inside a string lies deeper than any that is only inside objects. */
const stringDepth = 20;

/** Takes away one round of backslash escapes. */
export function unescaped(text: string): string {
  return text.replace(/\\(u[\da-fA-F]{4}|.)/g, (_, what: string) =>
    what.length > 1 ? String.fromCharCode(Number.parseInt(what.slice(1), 16)) : (escapes[what] ?? what),
  );
}

export function readMembers(text: string): Member[] {
  const all: Member[] = [];
  scan(text, 0, all);
  return all;
}

function scan(text: string, round: number, all: Member[], parent?: Frame, under?: string): void {
  const root: Frame = { key: under, parent, start: -1, depth: (parent?.depth ?? 0) + round * stringDepth, members: [] };
  const tokens = new RegExp(token);
  let frame = root;
  let name: string | undefined;
  let key: string | undefined;
  const add = (at: string, value: string, form: Member["form"]) => {
    const member = { key: at, value, form, frame };
    frame.members.push(member);
    all.push(member);
  };
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [whole, quote, content = "", closed, opener, closer, colon, comma, escapedQuote] = match;
    if (escapedQuote && round < maxEscapes) {
      // Escaped text whose opening quote was not copied.
      scan(unescaped(text.slice(Math.max(frame.start, 0))), round + 1, all, frame.parent, frame.key);
      return;
    }
    if (quote && /^\[?\{\s*$/.test(content) && closed) {
      // A body that a logger put in quotes without escaping its own.
      tokens.lastIndex = match.index + 1;
      continue;
    }
    if (colon) {
      key = name;
      name = undefined;
      continue;
    }
    name = undefined;
    if (opener) {
      frame = { key, parent: frame, start: tokens.lastIndex - 1, depth: frame.depth + 1, members: [] };
    } else if (closer && frame !== root) {
      const inner = frame;
      frame = inner.parent ?? root;
      if (inner.key) add(inner.key, text.slice(inner.start, tokens.lastIndex), "nested");
    } else if (!comma && !closer) {
      name = quote ? unescaped(content) : whole;
      const isCut = quote ? !closed : frame !== root && (tokens.lastIndex === text.length || ellipsis.test(whole));
      valueEnd.lastIndex = tokens.lastIndex;
      if (key && isCut) add(key, name.replace(ellipsis, ""), "cut");
      else if (key) add(key, name, quote ? "string" : valueEnd.test(text) ? "bare" : "loose");
      if (quote && round < maxEscapes && /["'] ?[:=]|=["']|\{ ?\w+:/.test(name)) scan(name, round + 1, all, frame, key);
    } else if (comma === "\n" && frame !== root) {
      continue;
    }
    key = undefined;
  }
}

/** Whether the member is inside braces or brackets, and not loose in a line of text. */
export function isEnclosed(member: Member): boolean {
  return member.frame.start >= 0;
}

/** The keys that lead to a member, nearest first. */
export function keysTo(member: Member): string[] {
  const keys = [member.key];
  let frame: Frame | undefined = member.frame;
  for (let steps = 0; frame && steps < 16; steps++, frame = frame.parent) {
    if (frame.key) keys.push(frame.key);
  }
  return keys;
}

/** Whether two keys are one, as a client library may spell it: error_code, errorCode or ErrorCode. */
export function isSameKey(a = "", b = ""): boolean {
  const folded = (key: string) => key.toLowerCase().replaceAll("_", "");
  return a === b || ((a.charCodeAt(0) | 32) === (b.charCodeAt(0) | 32) && folded(a) === folded(b));
}

/** Whether the keys that lead to a member end with the path. */
export function isAt(member: Member, path: string[]): boolean {
  if (!isSameKey(member.key, path.at(-1))) return false;
  const keys = keysTo(member);
  return path.every((key, i) => isSameKey(key, keys[path.length - 1 - i]));
}
