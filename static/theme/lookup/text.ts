// Words, and how far apart two spellings are.

const unspaced = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]/gu;

/** The words of a text, in lower case and without accents. In a script without spaces, each character is one. */
export function wordsOf(text: string): string[] {
  const lower = text.toLowerCase();
  if (!/[^\0-~]/.test(lower)) return lower.match(/[a-z\d]+/g) ?? [];
  const plain = lower.normalize("NFKD").replace(/\p{M}/gu, "");
  return plain.replace(unspaced, " $& ").match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The words of a name, which also part where its case changes. */
export function wordsOfName(name: string): string[] {
  return wordsOf(name.replace(/[a-z](?=[A-Z])|[A-Z](?=[A-Z][a-z]{2})/g, "$& "));
}

/** Words with a space on both sides of each, so that `includes` finds whole words and phrases. */
export function spaced(words: string[]): string {
  return ` ${words.join(" ")} `;
}

/** Whether a name is one that nobody would write in a sentence by chance. */
export function isIdentifier(name: string): boolean {
  return /^-\d{4}|\d\.\d+\.\d|[a-z][A-Z]|[^\d\s][_./:-]\S|[A-Za-z]\d\d|\d_/.test(name);
}

/** Counts the characters to insert, delete, replace or swap to turn a into b. Past limit it gives limit + 1. */
export function distance(a: string, b: string, limit: number, i = 0, j = 0): number {
  const longer = Math.abs(a.length - i - b.length + j);
  if (longer > limit) return limit + 1;
  while (i < a.length && a.charCodeAt(i) === b.charCodeAt(j)) {
    i++;
    j++;
  }
  if (i === a.length || j === b.length) return longer;
  if (limit === 0) return 1;
  const rest = limit - 1;
  const swapped = a[i] === b[j + 1] && a[i + 1] === b[j] ? 2 : 1;
  return (
    1 +
    Math.min(
      distance(a, b, rest, i + swapped, j + swapped),
      distance(a, b, rest, i + 1, j),
      distance(a, b, rest, i, j + 1),
    )
  );
}

/** Adds a value to the list under a key. */
export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
