import { linkToFolder, linkToLines, type SymbolRecord } from "../src/site/records.ts";
import { badge, html, notice, renderTable, type Content } from "./kit.ts";
import { linkBrief, renderLinks, renderQuote } from "./links.ts";
import { loadSymbol } from "./load.ts";
import { drawNeighbours } from "./neighbours.ts";
import { renderExcerpt, renderFileSource, type LineRange } from "./source.ts";

function renderTrail({ id, path = id, file, around }: SymbolRecord): Content {
  const names = path.split("/");
  const folders = names
    .slice(0, -1)
    .map((name, at) => html`<a href="${linkToFolder(names.slice(0, at + 1).join("/"))}">${name}</a> / `);
  const inner = file
    ? []
    : [{ id: path, name: names.at(-1) ?? path }, ...around].map((brief) => html`${linkBrief(brief)} / `);
  return html`<nav class="trail"><a href="${linkToFolder("")}">Files</a> / ${folders}${inner}</nav>`;
}

function renderAccount({ purpose, evidence = [], rules = [] }: SymbolRecord): Content {
  if (purpose === undefined) return undefined;
  const items = rules.map(
    (rule) => html`<li>${badge("calm", rule.kind)} ${rule.text}${renderQuote(rule.evidence)}</li>`,
  );
  const quotes =
    evidence.length + rules.length > 0 &&
    html`<p class="aside">Code checked that each quote is in the file, and not that the words follow from it.</p>`;
  return html`<div class="account">
    <span class="badge">A model says</span>
    <p class="prose">${purpose}</p>
    ${evidence.slice(0, 3).map(renderQuote)}
    ${
      rules.length > 0 &&
      html`<h3>Rules</h3>
        <ol class="rules">
          ${items}
        </ol>`
    }
    ${quotes}
  </div>`;
}

function renderMembers({ id, path = id, members: { items, total }, file }: SymbolRecord): Content {
  if (total === 0) return undefined;
  const hasPurposes = items.some(({ purpose }) => purpose !== undefined);
  const rows = items.map((member) => ({
    cells: [
      { content: linkBrief(member), text: member.name },
      member.kind,
      { content: html`<a href="${linkToLines(path, member.line)}">${member.line}</a>`, width: 6 },
      member.purpose ? { content: html`<span class="said">${member.purpose}</span>`, text: member.purpose } : "",
    ],
  }));
  const columns = [
    { title: "Name" },
    { title: "Kind" },
    { title: "Line", isFigure: true },
    ...(hasPurposes ? [{ title: "A model says" }] : []),
  ];
  return html`<h2>${file ? "Defines" : "Holds"}</h2>
    ${renderTable({ columns, rows, noun: rows.length > 10 ? "symbol" : undefined })}
    ${total > items.length && html`<p class="tally">These are the first ${items.length} of ${total}. Search finds the rest.</p>`}`;
}

/** Renders the page of a symbol or a file, for a page of this width. A file's source is at the `cited` lines. */
export async function renderSymbol(
  record: SymbolRecord,
  width: number,
  cited: LineRange | undefined,
): Promise<Content> {
  const { id, path = id, name, kind, start_line, end_line, file } = record;
  const owner = file ? undefined : await loadSymbol(path);
  const source = owner ? await renderExcerpt(owner, record) : await renderFileSource(record, cited);
  const lines = end_line > start_line ? `lines ${start_line}–${end_line}` : `line ${start_line}`;
  const place = file
    ? html`<a href="${linkToLines(path, 1)}">Go to the source</a>`
    : html`<a href="${linkToLines(path, start_line, end_line)}">${path}, ${lines}</a>`;
  const isStore = kind === "dataset" || kind === "table";
  return html`${renderTrail(record)}
    <h1>${file ? name.slice(name.lastIndexOf("/") + 1) : name}</h1>
    <p class="facts">
      ${badge("live", file?.language ? `${file.language} file` : kind)}${isStore && "Defined or first named at"}${place}
    </p>
    ${record.notes.map((note) => notice("warn", note))} ${renderAccount(record)} ${drawNeighbours(record, width)}
    <div class="sides">
      <section aria-label="What refers to it">${renderLinks(record.incoming, "in", path)}</section>
      <section aria-label="What it refers to">
        ${!(isStore && record.outgoing.total === 0) && renderLinks(record.outgoing, "out", path)}
      </section>
    </div>
    ${renderMembers(record)}
    <h2>Source</h2>
    ${source}`;
}
