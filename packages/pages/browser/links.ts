import { bringIntoView, reveal } from "./reveal.ts";

/** Opens what the address names, as in report.html#task-root. A row opens with its evidence. */
function openLinked(): void {
  const linked = document.getElementById(location.hash.slice(1));
  if (!linked) return;
  reveal(linked);
  const folds = linked.localName === "tr" ? linked.querySelectorAll(":scope > td > .citation") : [linked];
  for (const fold of folds) if (fold instanceof HTMLDetailsElement) fold.open = true;
  if (linked.matches(".citation, .rows *")) bringIntoView(linked);
  else linked.scrollIntoView();
}

function followClick(event: MouseEvent): void {
  if (!(event.target instanceof Element)) return;
  const link = event.target.closest("a");
  // A link to where the reader already is changes no address, so nothing else would open its target again.
  if (link?.getAttribute("href") === location.hash) openLinked();
  if (link) return;
  const fold = event.target.closest("summary")?.parentElement;
  if (fold instanceof HTMLDetailsElement && fold.id && !fold.open) history.replaceState(null, "", `#${fold.id}`);
}

/** Makes the address open what it names, and makes it name whatever the reader has just opened. */
export function enableLinks(): void {
  addEventListener("hashchange", openLinked);
  addEventListener("click", followClick);
  openLinked();
}
