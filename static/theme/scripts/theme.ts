import * as words from "../words.gen";
import { remember } from "./choice";

const labels: Record<string, string> = { light: words.themeLight, dark: words.themeDark };

/** The switch goes from the system's theme to the other one, then to the first by choice, and back. */
export function wireThemeSwitch(): void {
  const root = document.documentElement.dataset;
  const button = document.querySelector<HTMLElement>(".switch-theme");
  if (!button) return;
  const label = () => {
    button.title = labels[root.theme ?? ""] ?? words.themeAuto;
    button.ariaLabel = button.title;
  };
  label();
  button.addEventListener("click", () => {
    const order = matchMedia("(prefers-color-scheme: dark)").matches ? ["light", "dark"] : ["dark", "light"];
    const next = order[order.indexOf(root.theme ?? "") + 1];
    if (next) root.theme = next;
    else delete root.theme;
    remember("theme", next);
    label();
  });
}
