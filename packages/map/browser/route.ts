import { html, notice, trust, type Content } from "./kit.ts";
import { linkBrief } from "./links.ts";
import { loadPage, loadSymbol } from "./load.ts";
import { renderSearch } from "./search.ts";
import { renderSymbol } from "./symbol-page.ts";

export interface View {
  readonly title: string;
  readonly content: Content;
}

const reportAbsent = (name: string): View => ({
  title: "Not found",
  content: notice("warn", `This map has no page for ${name}.`),
});

function parseLines(text: string | null) {
  const [start_line = 0, end_line = start_line] = (text ?? "").split("-").map(Number);
  return start_line >= 1 ? { start_line, end_line } : undefined;
}

/** Returns the page that an address names, for a page of this width. Returns undefined for the overview. */
export async function renderAddress(address: URLSearchParams, width: number): Promise<View | undefined> {
  const [symbol, page, search] = ["symbol", "page", "search"].map((key) => address.get(key) || undefined);
  if (symbol !== undefined) {
    const record = await loadSymbol(symbol);
    return record
      ? { title: record.name, content: await renderSymbol(record, width, parseLines(address.get("lines"))) }
      : reportAbsent(symbol);
  }
  if (page !== undefined) {
    const record = await loadPage(page);
    return record ? { title: record.title, content: trust(record.markup) } : reportAbsent(page);
  }
  if (search !== undefined) return { title: `Search for ${search}`, content: await renderSearch(search) };
  const choices = address.getAll("among").map((id) => html`<li>${linkBrief({ id, name: id })}</li>`);
  if (choices.length === 0) return undefined;
  return {
    title: "Candidates",
    content: html`<h1>That name may mean any of these</h1>
      <ul class="results">
        ${choices}
      </ul>`,
  };
}
