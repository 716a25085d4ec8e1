const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

const NUMBER = /^[-+]?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?(e[-+]?\d+)?$/;

/** This has each row's place as the page was made, and the words that a filter looks in. */
const known = new WeakMap<Element, { index: number; words?: string }>();

function listRows(box: Element): HTMLTableRowElement[] {
  const rows = [...(box.querySelector("table")?.tBodies[0]?.rows ?? [])];
  for (const [index, row] of rows.entries()) if (!known.has(row)) known.set(row, { index });
  return rows;
}

/** A filter ignores letter case and accents. */
const simplify = (text: string) => text.normalize("NFD").replaceAll(/\p{M}/gu, "").toLowerCase();

/** Returns what a row says. The lines around its quotes are left out, or a filter would keep its neighbours too. */
function readWords(element: Element): string {
  if (element.matches(".citation")) return [...(element.firstElementChild?.children ?? [])].map(readWords).join(" ");
  if (element.matches("th, .tools")) return "";
  if (!element.matches("tr") && !element.querySelector(".citation, td")) return element.textContent;
  return [...element.childNodes]
    .map((node) => (node instanceof Element ? readWords(node) : node.textContent))
    .join(" ");
}

/** Keeps the rows that have every word of `text`. */
function filterRows(box: Element, text: string): void {
  const [input, count] = [box.querySelector(":scope > .tools input"), box.querySelector(":scope > .tools .count")];
  if (!(input instanceof HTMLInputElement && count instanceof HTMLElement)) return;
  if (input.value !== text) input.value = text;
  const wanted = simplify(text).split(/\s+/).filter(Boolean);
  const rows = listRows(box);
  for (const row of rows) {
    const facts = known.get(row) ?? { index: 0 };
    row.hidden = wanted.some((word) => !(facts.words ??= simplify(readWords(row))).includes(word));
  }
  const total = (count.dataset.total ??= count.textContent);
  const kept = rows.filter(({ hidden }) => !hidden).length;
  count.textContent = wanted.length > 0 ? `${kept.toLocaleString("en-US")} of ${total}` : total;
}

/** Shows all the rows of the table that `row` is in. */
export function clearFilter(row: Element): void {
  const box = row.closest(".table");
  if (box) filterRows(box, "");
}

/** Each press goes on to the next of these: ascending, descending, and the order in which the rows were given. */
function sortRows(box: Element, title: HTMLTableCellElement): void {
  const order = title.ariaSort === null ? "ascending" : title.ariaSort === "ascending" ? "descending" : null;
  for (const other of title.parentElement?.children ?? []) other.ariaSort = other === title ? order : null;
  const keyed = listRows(box).map((row) => {
    const text = row.cells[title.cellIndex]?.textContent.trim() ?? "";
    const figure = NUMBER.test(text) ? Number(text.replaceAll(",", "")) : 0;
    // Numbers come first, then other text, and empty cells last, whichever way the column is sorted.
    const rank = NUMBER.test(text) ? 0 : text === "" ? 2 : 1;
    return { row, text, figure, rank, index: known.get(row)?.index ?? 0 };
  });
  const sign = order === "descending" ? -1 : 1;
  keyed.sort((a, b) => {
    const difference = a.rank - b.rank || sign * (a.figure - b.figure || collator.compare(a.text, b.text));
    return (order !== null && difference) || a.index - b.index;
  });
  const body = box.querySelector("table")?.tBodies[0];
  // Rows leave all at once, because taking them out one by one restyles those that remain each time.
  body?.replaceChildren();
  for (const { row } of keyed) body?.append(row);
  box.querySelector(".rows")?.scrollTo({ top: 0 });
}

export function enableTables(): void {
  addEventListener("input", ({ target }) => {
    const box = target instanceof HTMLInputElement && target.closest(".table");
    if (box) filterRows(box, target.value);
  });
  addEventListener("click", ({ target }) => {
    const title = target instanceof Element ? target.closest("th > button")?.parentElement : undefined;
    const box = title?.closest(".table");
    if (box && title instanceof HTMLTableCellElement) sortRows(box, title);
  });
}
