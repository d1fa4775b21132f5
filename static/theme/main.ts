// What scripts add to a page that can be read without them.

import { addCopyButtons } from "./scripts/copy";
import { followOutline, wireMenu } from "./scripts/navigation";
import { keepParityFilter } from "./scripts/parity";
import { addTabs } from "./scripts/tabs";
import { wireThemeSwitch } from "./scripts/theme";

const lookup = () => import("./lookup");

function wireLookup(): void {
  const open = (event: Event) => {
    event.preventDefault();
    // At once, so that no key is lost while the script loads, and so that a phone shows its keyboard.
    document.querySelector<HTMLDialogElement>(".lookup-dialog")?.showModal();
    const input = document.querySelector<HTMLTextAreaElement>(".lookup textarea");
    input?.focus();
    input?.select();
    const opener = document.querySelector<HTMLAnchorElement>(".open-lookup");
    lookup().then(
      (module) => module.wakeBox(),
      () => opener && location.assign(opener.href), // a newer deploy has taken the script away
    );
  };
  const button = document.querySelector<HTMLElement>(".open-lookup");
  button?.setAttribute("aria-keyshortcuts", "/ Control+K Meta+K");
  button?.addEventListener("click", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.shiftKey) open(event);
  });
  addEventListener("keydown", (event) => {
    const isTyping = (event.target as Element).closest?.(
      "textarea, select, input:not([type=radio]), [contenteditable]",
    );
    const withModifier = event.ctrlKey || event.metaKey;
    if (withModifier ? event.key?.toLowerCase() === "k" : event.key === "/" && !isTyping) open(event);
  });

  const box = document.querySelector<HTMLElement>("article .lookup");
  const filters = document.querySelector<HTMLElement>(".filters");
  const suggestions = document.querySelector<HTMLElement>(".suggestions");
  if (box) lookup().then((module) => module.mountBox(box));
  if (filters) lookup().then((module) => module.mountFilters(filters));
  if (suggestions) lookup().then((module) => module.suggest(suggestions));
}

wireLookup();
wireThemeSwitch();
wireMenu();
followOutline();
addTabs();
addCopyButtons();
keepParityFilter();
// A table written in HTML scrolls by itself, and Safari lets a keyboard scroll only what takes the focus.
for (const table of document.querySelectorAll<HTMLElement>(":not(.table) > table")) table.tabIndex = 0;
