/** Every match costs the browser time on each change to the page, so only the first so many are kept. */
const MOST_MATCHES = 2000;

function findMatches(content: HTMLElement, words: string): Range[] {
  const pattern = new RegExp(words.replaceAll(/[\\^$.*+?()[\]{}|]/g, String.raw`\$&`), "gi");
  const walker = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
  const matches: Range[] = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const { index, 0: found } of (node.nodeValue ?? "").matchAll(pattern)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + found.length);
      if (matches.push(range) === MOST_MATCHES) return matches;
    }
  }
  return matches;
}

/** Returns the folds that can hide a match. A fold cannot hide one that is in its own summary. */
function findFolds({ startContainer }: Range): HTMLDetailsElement[] {
  const folds: HTMLDetailsElement[] = [];
  for (let inner = startContainer.parentElement; inner; inner = inner.parentElement) {
    const outer = inner.parentElement;
    if (outer instanceof HTMLDetailsElement && inner.localName !== "summary") folds.push(outer);
  }
  return folds;
}

function bringIntoView(match: Range): void {
  // Scrolling to the element moves every box around it. The match may still lie far down a long element.
  match.startContainer.parentElement?.scrollIntoView({ block: "center" });
  scrollBy(0, match.getBoundingClientRect().top - innerHeight / 2);
}

/** Searches all of `content`, folded or not, and keeps to the tasks that match. Enter goes on, and Shift+Enter back. */
export function enableSearch(input: HTMLInputElement, count: HTMLOutputElement, content: HTMLElement): void {
  let matches: Range[] = [];
  let current = 0;
  let opened: HTMLDetailsElement[] = [];

  function show(index: number): void {
    current = (index + matches.length) % matches.length;
    const match = matches[current];
    for (const fold of opened) fold.open = false;
    opened = match ? findFolds(match).filter((fold) => !fold.open) : [];
    for (const fold of opened) fold.open = true;
    CSS.highlights.set("current", new Highlight(...(match ? [match] : [])));
    const total = `${matches.length}${matches.length === MOST_MATCHES ? "+" : ""}`;
    count.value = match ? `${current + 1} of ${total}` : input.value && "No match";
    if (match) bringIntoView(match);
  }

  function search(): void {
    matches = input.value ? findMatches(content, input.value) : [];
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
    match?.startContainer.parentElement?.closest("details")?.querySelector("summary")?.focus();
    if (match) bringIntoView(match);
  }

  input.addEventListener("input", search);
  input.addEventListener("keydown", ({ key, shiftKey }) => {
    if (key === "Enter") show(current + (shiftKey ? -1 : 1));
    if (key === "Escape") leave();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === input) return;
    event.preventDefault();
    input.focus();
  });
}
