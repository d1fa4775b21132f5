import * as words from "../words.gen";

const announcer = Object.assign(document.createElement("div"), { className: "visually-hidden", role: "status" });

async function write(text: Promise<Blob>): Promise<void> {
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
}

function copyButton(label: string, className: string, text: () => string | Promise<string>): HTMLButtonElement {
  const button = Object.assign(document.createElement("button"), { type: "button", className, textContent: label });
  let timer = 0;
  button.onclick = async () => {
    let outcome: string = words.copied;
    try {
      const content = text();
      if (typeof content === "string") await navigator.clipboard.writeText(content);
      else {
        // Safari allows a copy only if it starts at the click, so the text follows as a promise.
        const blob = content.then((value) => new Blob([value], { type: "text/plain" }));
        await Promise.all([blob, write(blob)]);
      }
    } catch {
      outcome = words.copyFailed;
    }
    button.textContent = outcome;
    announcer.textContent = outcome;
    clearTimeout(timer);
    timer = setTimeout(() => {
      button.textContent = label;
      announcer.textContent = "";
    }, 2000);
  };
  return button;
}

async function fetchText(address: string): Promise<string> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.status}`);
  return response.text();
}

export function addCopyButtons(): void {
  document.querySelector("main")?.append(announcer);
  for (const block of document.querySelectorAll(".code")) {
    const json = block.querySelector(".json");
    const code = json ?? block.querySelector("code");
    block.append(copyButton(json ? words.copyJSON : words.copy, "copy", () => code?.textContent?.trimEnd() ?? ""));
  }
  const name = document.querySelector("h1 > code");
  const label = document.body.dataset.kind === "code" ? words.copyCode : words.copyName;
  name?.parentElement?.after(copyButton(label, "copy", () => name.textContent ?? ""));
  const twin = document.querySelector<HTMLAnchorElement>(".page-end a");
  twin?.before(copyButton(words.copyPage, "", () => fetchText(twin.href)));
}
