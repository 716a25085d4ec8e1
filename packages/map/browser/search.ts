import type { SearchEntry } from "../src/site/records.ts";
import { html, type Content } from "./kit.ts";
import { linkBrief } from "./links.ts";
import { loadSearchIndex } from "./load.ts";

const MOST_RESULTS = 100;

/** These say less than the symbols that they stand for or belong to, so they come later. */
const MINOR_KINDS = new Set(["prototype", "field", "dd", "variable", "data", "condition"]);

/** A search ignores letter case and accents. */
const simplify = (text: string) =>
  (/\P{ASCII}/u.test(text) ? text.normalize("NFD").replaceAll(/\p{M}/gu, "") : text).toLowerCase();

let prepared: { entry: SearchEntry; name: string; all: string }[] | undefined;

/** A lower rank is a better match. */
function rank(name: string, kind: string, query: string): number {
  const last = name.slice(Math.max(name.lastIndexOf("."), name.lastIndexOf("/")) + 1);
  const tests = [
    name === query || last === query,
    name.startsWith(query) || last.startsWith(query),
    name.includes(query),
    true,
  ];
  return tests.indexOf(true) * 2 + Number(MINOR_KINDS.has(kind));
}

function renderResult([id, kind, name, words = ""]: SearchEntry, wanted: readonly string[]): Content {
  const said = words.split("\n");
  const line = said.find((text) => wanted.some((word) => simplify(text).includes(word))) ?? said[0];
  // A folder may have a "#" in its name too.
  const path = id === name ? "" : /^(.*?\.\w+|[^#]*)#/.exec(id)?.[1];
  return html`<li>
    ${linkBrief({ id, name })}
    <span class="aside">${kind} ${path && `in ${path}`}</span>${line && html`<div class="said">${line}</div>`}
  </li>`;
}

/** Finds the symbols and files that have every word of `text` in their name, their path or a model's words about them. */
export async function renderSearch(text: string): Promise<Content> {
  const entries = await loadSearchIndex();
  prepared ??= entries.map((entry) => ({
    entry,
    name: simplify(entry[2]),
    all: simplify(`${entry[0]} ${entry[2]} ${entry[3] ?? ""}`),
  }));
  const query = simplify(text).trim();
  const wanted = query.split(/\s+/);
  const found = prepared
    .filter(({ all }) => wanted.every((word) => all.includes(word)))
    .map(({ entry, name }) => ({ entry, rank: rank(name, entry[1], query) }))
    .toSorted((a, b) => a.rank - b.rank);
  const count =
    found.length > MOST_RESULTS
      ? `The best ${MOST_RESULTS} of ${found.length} matches.`
      : `${found.length || "No"} match${found.length === 1 ? "" : "es"}.`;
  return html`<h1>Search for “${text}”</h1>
    <p class="tally">${count} Names, paths and a model's words are searched, and the source is not.</p>
    <ul class="results">
      ${found.slice(0, MOST_RESULTS).map(({ entry }) => renderResult(entry, wanted))}
    </ul>`;
}
