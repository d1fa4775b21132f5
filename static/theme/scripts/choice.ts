// A reader's choices, kept for as long as the browser allows.

type Choice = "theme" | "surface";

export function recall(choice: Choice): string | null {
  try {
    return localStorage.getItem(`docsite-${choice}`);
  } catch {
    return null;
  }
}

export function remember(choice: Choice, value: string | undefined): void {
  try {
    if (value) localStorage.setItem(`docsite-${choice}`, value);
    else localStorage.removeItem(`docsite-${choice}`);
  } catch {
    // Storage is turned off: the choice lasts for this page.
  }
}
