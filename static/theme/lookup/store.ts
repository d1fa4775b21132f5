// The index that internal/lookup writes, and its loading.

export interface Place {
  slot: "code" | "title" | "status" | "message";
  path: string[];
  beside: string[];
  /** The paths of the fields of its envelope. A last key "*" stands for any field. */
  fields: string[][];
}

export interface Entry {
  names: string[];
  ends: [codes: number, tools: number, operations: number];
  addresses: Record<number, string>;
  statuses: (number[] | null)[];
  aliases: [name: string, id: number][];
  signals: [value: string, id: number][];
  http: number[];
  quoted: number[];
  /** The first is that of a JSON-RPC error. */
  places: Place[];
  texts: [before: string, after: string][];
  advice: string;
  stamps: Record<keyof Parts, string>;
}

export interface Texts {
  steps: number[];
  texts: string[];
  anchors?: string[];
  headings?: string[];
}

export interface Facet {
  name: string;
  options: { value: string; label?: string; tone?: string; codes: number[] }[];
}

interface Remarks {
  /** What stands in for the title of a code that has none. */
  gists: Record<number, string>;
  deprecated: number[];
}

interface Parts {
  titles: string[];
  sentences: Texts;
  guides: Texts;
  remarks: Remarks;
  facets: Facet[];
  senders: Record<"tool" | "operation", { common: number[]; listed: number[][] }>;
}

const kinds = ["code", "tool", "operation"] as const;
const sections = ["errors", "tools", "operations"];

/** One deploy's index. Pages are known by number. */
export class Store {
  titles: string[] = [];
  remarks: Remarks = { gists: {}, deprecated: [] };
  private readonly parts: Partial<Record<keyof Parts, Promise<unknown>>> = {};

  constructor(
    readonly entry: Entry,
    private readonly get: (file: string) => Promise<unknown>,
  ) {}

  part<Name extends keyof Parts>(name: Name): Promise<Parts[Name]> {
    const stamp = this.entry.stamps[name];
    this.parts[name] ??= this.get(`${name}.json?${stamp}`).then((file) => {
      const part = file as { stamp: string; data: unknown };
      if (part.stamp !== stamp) throw new Error(`${name}.json is of another deploy`);
      return part.data;
    });
    return this.parts[name] as Promise<Parts[Name]>;
  }

  async loadTitles(): Promise<void> {
    this.titles = await this.part("titles");
  }

  /** Loads all that a list shows of a page. */
  async loadLines(): Promise<void> {
    [this.remarks] = await Promise.all([this.part("remarks"), this.loadTitles()]);
  }

  /** The line that goes with a page's name, as far as it is loaded. */
  line(id: number): string {
    return this.titles[id] || (this.remarks.gists[id] ?? "");
  }

  name(id: number): string {
    return this.entry.names[id] ?? "";
  }

  kind(id: number): (typeof kinds)[number] | "guide" {
    return kinds[this.section(id)] ?? "guide";
  }

  /** The page's address, from the site's root. */
  address(id: number): string {
    return this.entry.addresses[id] ?? `${sections[this.section(id)]}/${this.name(id).toLowerCase()}/`;
  }

  private section(id: number): number {
    return this.entry.ends.findIndex((end) => id < end);
  }
}

/** Makes a function that computes its value once for each key. */
export function memo<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}

async function open(base: string, cache: RequestCache): Promise<Store> {
  const get = async (file: string, mode = cache): Promise<unknown> => {
    const response = await fetch(`${base}lookup/${file}`, { cache: mode });
    if (!response.ok) throw new Error(`${file}: ${response.status}`);
    return response.json();
  };
  return new Store((await get("index.json", "no-cache")) as Entry, get);
}

let current: Promise<Store> | undefined;

/** Runs a job on the index. If a part is missing or of another deploy, the job starts over on a fresh index. */
export async function withStore<T>(base: string, job: (store: Store) => T | Promise<T>): Promise<T> {
  current ??= open(base, "default");
  const tried = current;
  try {
    return await job(await tried);
  } catch {
    if (current === tried) current = open(base, "reload");
    return job(await current);
  }
}
