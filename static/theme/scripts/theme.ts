import * as words from "../words.gen";
import { recall, remember } from "./choice";

const labels: Record<string, string> = { light: words.themeLight, dark: words.themeDark };

/** The switch goes from the system's theme to the other one, then to the first by choice, and back. */
export function wireThemeSwitch(): void {
  const root = document.documentElement.dataset;
  const button = document.querySelector<HTMLElement>(".switch-theme");
  if (!button) return;
  const show = (theme: string | null | undefined) => {
    if (theme) root.theme = theme;
    else delete root.theme;
    button.title = labels[root.theme ?? ""] ?? words.themeAuto;
    button.ariaLabel = button.title;
  };
  show(root.theme);
  // A page in another tab, or one that the Back button brings out of memory, follows the choice too.
  for (const event of ["storage", "pageshow"]) addEventListener(event, () => show(recall("theme")));
  button.addEventListener("click", () => {
    const order = matchMedia("(prefers-color-scheme: dark)").matches ? ["light", "dark"] : ["dark", "light"];
    const next = order[order.indexOf(root.theme ?? "") + 1];
    show(next);
    remember("theme", next);
  });
}
