/** Opens the tables that are folded inside others for as long as the page is printed, since paper cannot be clicked. */
export function enablePrinting(): void {
  let opened: HTMLDetailsElement[] = [];
  addEventListener("beforeprint", () => {
    opened = [
      ...document.querySelectorAll<HTMLDetailsElement>("td .fold:not([open]), .walk > .fold:not([open]):has(table)"),
    ];
    for (const fold of opened) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of opened) fold.open = false;
  });
}
