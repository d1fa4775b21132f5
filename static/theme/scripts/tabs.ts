import * as words from "../words.gen";
import { recall, remember } from "./choice";

const selectors: ((surface: string | null) => void)[] = [];

/** Turns each pair of envelopes into tabs. A choice holds for all of them, on every page. */
export function addTabs(): void {
  document.querySelectorAll(".samples:has(.code + .code)").forEach(addTabsTo);
  for (const select of selectors) select(recall("surface"));
}

function addTabsTo(samples: Element, number: number): void {
  const list = Object.assign(document.createElement("div"), { className: "tabs", role: "tablist" });
  list.ariaLabel = words.surfaces;
  const pairs = [...samples.querySelectorAll<HTMLElement>(".code")].map((panel) => {
    const surface = panel.dataset.tab ?? "";
    const tab = Object.assign(document.createElement("button"), { type: "button", role: "tab", textContent: surface });
    panel.id = `panel:${number}:${surface}`;
    panel.role = "tabpanel";
    panel.ariaLabel = surface;
    tab.setAttribute("aria-controls", panel.id);
    tab.onclick = () => choose(tab, surface);
    list.append(tab);
    return { surface, tab, panel };
  });
  list.onkeydown = (event) => {
    const at = pairs.findIndex(({ tab }) => tab === event.target);
    const to = { ArrowRight: (at + 1) % pairs.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    pairs.at(to)?.tab.focus();
    pairs.at(to)?.tab.click();
  };
  selectors.push((surface) => {
    const chosen = pairs.find((pair) => pair.surface === surface) ?? pairs[0];
    for (const pair of pairs) {
      pair.tab.ariaSelected = `${pair === chosen}`;
      pair.tab.tabIndex = pair === chosen ? 0 : -1;
      pair.panel.hidden = pair !== chosen;
    }
  });
  samples.prepend(list);
}

function choose(tab: HTMLElement, surface: string): void {
  // Panels further up change their height too, and the tab must stay under the pointer.
  const before = tab.getBoundingClientRect().top;
  for (const select of selectors) select(surface);
  scrollBy(0, tab.getBoundingClientRect().top - before);
  remember("surface", surface);
}
