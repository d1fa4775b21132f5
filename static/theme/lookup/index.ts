// The parts of the theme that read the look-up index. main.ts loads them when a page needs one.

import * as words from "../words.gen";
import { boxAt } from "./box";
import { decoded } from "./cleaning";
import { base, el, fill, part, resultItem } from "./dom";
import { search } from "./search";
import { withStore } from "./store";

export { mountFilters } from "./filters";

/** Puts to work the box that has just been opened. */
export function wakeBox(): void {
  const root = part(document, ".lookup");
  boxAt(root);
  const dialog = root.closest("dialog");
  if (!dialog) return;
  // A link to a heading of this very page loads no other, so nothing else would close the dialog.
  dialog.onclick = ({ target }) => {
    if (target === dialog || (target as Element).closest("a, .lookup-close")) dialog.close();
  };
}

export function mountBox(root: HTMLElement): void {
  const box = boxAt(root);
  const query = new URLSearchParams(location.search).get("q");
  if (query) box.set(query);
}

/** Lists the pages that a dead address was probably after. */
export async function suggest(root: HTMLElement): Promise<void> {
  const steps = location.pathname.slice(base.length).split("/");
  const last = steps.filter((step) => step && !/^index\.\w+$/.test(step)).at(-1) ?? "";
  const name = decoded(last).replace(/\.(html?|md|json)$|-[\da-f]{8}$/, "");
  if (!name || name === "404") return;
  await withStore(base, async (store) => {
    await store.loadLines();
    const { hits, sure, similar } = await search(store, name);
    const likely = (sure ? [sure] : (similar ?? hits)).slice(0, 3).map((hit) => resultItem(store, hit));
    if (likely.length) fill(root, el("h2", "", words.suggestion), el("ol", "lookup-results", ...likely));
  });
}
