import { clearFilter } from "./tables.ts";

/** Opens the folds around an element, and clears the filters that hide it. Returns the folds that were closed. */
export function reveal(element: Element): HTMLDetailsElement[] {
  const opened: HTMLDetailsElement[] = [];
  for (let inner: Element | null = element; inner; inner = inner.parentElement) {
    if (inner instanceof HTMLTableRowElement && inner.hidden) clearFilter(inner);
    else if (inner instanceof HTMLElement) inner.hidden = false;
    const outer = inner.parentElement;
    if (!(outer instanceof HTMLDetailsElement) || outer.open) continue;
    // A fold does not hide its own summary, except that a citation in a table shows only the start of its own.
    if (inner.localName === "summary" && !outer.matches("td .citation")) continue;
    outer.open = true;
    opened.push(outer);
  }
  return opened;
}

/** Scrolls now and again after the next frame, because rows take their real height only once they are near the view. */
export function scrollTwice(scroll: () => void): void {
  scroll();
  requestAnimationFrame(() => requestAnimationFrame(scroll));
}
