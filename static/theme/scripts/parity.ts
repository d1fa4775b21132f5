/** The stylesheet does the filtering. This keeps the choice in the address, and in the links to further pages. */
export function keepParityFilter(): void {
  const choices = document.querySelectorAll<HTMLInputElement>(".parity-filter input");
  const carry = (show: string) => {
    const search = show ? `?show=${show}` : "";
    for (const link of document.querySelectorAll<HTMLAnchorElement>(".pager a")) link.search = search;
    return search;
  };
  for (const choice of choices) {
    if (choice.value === new URLSearchParams(location.search).get("show")) {
      choice.checked = true;
      carry(choice.value);
    }
    choice.onchange = () => history.replaceState(null, "", location.pathname + carry(choice.value));
  }
}
