/** Keeps the current page in sight in a long menu, and closes a phone's menu when the focus goes under it. */
export function wireMenu(): void {
  const menu = document.querySelector<HTMLElement>(".menu");
  if (!menu) return;
  const reveal = () => {
    const top = menu.querySelector<HTMLElement>("[aria-current]")?.offsetTop ?? 0;
    if (top > menu.clientHeight * 0.9) menu.scrollTop = top - menu.clientHeight / 2;
  };
  requestAnimationFrame(reveal);
  menu.addEventListener("toggle", reveal);
  document.querySelector("main")?.addEventListener("focusin", () => menu.togglePopover(false));
}

/** Marks in the outline the section that is being read. */
export function followOutline(): void {
  const links = [...document.querySelectorAll<HTMLAnchorElement>(".outline a")];
  const topOf = (link: HTMLAnchorElement) =>
    document.getElementById(link.getAttribute("href")?.slice(1) ?? "")?.getBoundingClientRect().top ?? Infinity;
  addEventListener("scroll", () => {
    // The last sections of a page can never reach the top of the window.
    const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    const passed = links.filter((link) => topOf(link) < (isAtEnd ? innerHeight : 120));
    const current = (isAtEnd && passed.find((link) => link.hash === location.hash && topOf(link) > 0)) || passed.at(-1);
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  });
}
