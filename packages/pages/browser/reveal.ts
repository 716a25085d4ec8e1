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

/** What is brought into view stops this far down, below its row's other cells and above a phone's keyboard. */
const HEIGHT = 0.35;

function scrollOnce(target: Element | Range): void {
  const start = target instanceof Range ? target.startContainer.parentElement : target.parentElement;
  for (let box = start; box && box !== document.body; box = box.parentElement) {
    if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) continue;
    const [outer, inner] = [box.getBoundingClientRect(), target.getBoundingClientRect()];
    const isBeside = inner.left < outer.left || inner.left > outer.right - 100;
    box.scrollBy(
      isBeside ? inner.left - outer.left - outer.width / 3 : 0,
      inner.top - outer.top - outer.height * HEIGHT,
    );
  }
  scrollBy(0, target.getBoundingClientRect().top - innerHeight * HEIGHT);
}

let latest: Element | Range | undefined;

/** Scrolls each box around the target, and then the page. It does so twice, because rows take their real height on the way. */
export function bringIntoView(target: Element | Range): void {
  latest = target;
  scrollOnce(target);
  requestAnimationFrame(() => requestAnimationFrame(() => latest === target && scrollOnce(target)));
}
