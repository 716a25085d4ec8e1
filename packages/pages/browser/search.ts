import { bringIntoView, reveal } from "./reveal.ts";
import { enableSearchKey } from "./search-key.ts";
import { findMatches, indexText, MOST_MATCHES, type TextIndex } from "./text-index.ts";

/** Searches all of `content`, folded or not, and keeps to the tasks that match. Enter goes on, and Shift+Enter back. */
export function enableSearch(input: HTMLInputElement, count: HTMLOutputElement, content: HTMLElement): void {
  let index: TextIndex | undefined;
  let matches: Range[] = [];
  let current = 0;
  let opened: HTMLDetailsElement[] = [];

  function show(place: number): void {
    current = (place + matches.length) % matches.length;
    const match = matches[current];
    const holder = match?.startContainer.parentElement;
    for (const fold of opened) fold.open = false;
    opened = holder ? reveal(holder) : [];
    CSS.highlights.set("current", new Highlight(...(match ? [match] : [])));
    const total = `${matches.length}${matches.length === MOST_MATCHES ? "+" : ""}`;
    count.value = match ? `${current + 1} of ${total}` : input.value && "No match";
    if (match) bringIntoView(match);
  }

  function search(): void {
    matches = input.value ? findMatches((index ??= indexText(content)), input.value) : [];
    CSS.highlights.set("match", new Highlight(...matches));
    const holders = new Set(matches.map(({ startContainer }) => startContainer.parentElement?.closest(".task")));
    const isNarrowed = matches.length > 0 && matches.length < MOST_MATCHES;
    for (const task of content.querySelectorAll<HTMLElement>(".task")) task.hidden = isNarrowed && !holders.has(task);
    show(0);
  }

  /** Ends the search where it stands, with the match left open and in reach of the keyboard. */
  function leave(): void {
    const match = matches[current];
    [opened, input.value] = [[], ""];
    search();
    input.blur();
    const holder = match?.startContainer.parentElement?.closest("details, tr[id]");
    holder?.querySelector<HTMLElement>("summary, a")?.focus({ preventScroll: true });
    if (match) bringIntoView(match);
  }

  input.addEventListener("input", search);
  input.addEventListener("keydown", ({ key, shiftKey }) => {
    if (key === "Enter" && index) show(current + (shiftKey ? -1 : 1));
    else if (key === "Enter") search();
    if (key === "Escape") leave();
  });
  // Sorting a table moves its text, so the index is made again.
  content.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("th > button")) index = undefined;
  });
  enableSearchKey(input);
}
