// Undoes what terminals, chat programs, web pages, spreadsheets and debug printers do to a text.

export function cleaned(pasted: string): string {
  let text = pasted
    // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours start with ESC
    .replace(/\x1b\[[\d;]*m|[\u200b\ufeff\r]/g, "")
    .replace(/[“”]|&(?:quot|#34|#x22);/g, '"')
    .replace(/[‘’]|&(?:apos|#0?39|#x27);/g, "'")
    .replace(/−/g, "-")
    // PHP's print_r, and Rust's Debug.
    .replace(/\[(\w+)\] =>/g, "$1:")
    .replace(/\b(?:String|Number|Bool|Some)\(("[^"\n]*"|[\w.-]+)\)/g, "$1");
  if (text.includes("%22")) text = text.replace(/(?:%[\da-f]{2})+/gi, decoded);
  if (/\{\s*""\w/.test(text)) text = text.replaceAll('""', '\\"');
  return text.trim();
}

/** Unlike decodeURIComponent, this takes a stray percent sign and broken UTF-8. */
export function decoded(text: string): string {
  return new URLSearchParams(`q=${text.replaceAll("&", "%26")}`).get("q") ?? "";
}
