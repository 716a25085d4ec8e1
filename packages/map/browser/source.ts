import {
  linkToChoice,
  linkToLines,
  linkToSymbol,
  type SourceLink,
  type SourcePiece,
  type SymbolRecord,
} from "../src/site/records.ts";
import { html, renderCode, type CodeSpan, type Content, type Html } from "./kit.ts";
import { loadPiece } from "./load.ts";

export interface LineRange {
  readonly start_line: number;
  readonly end_line: number;
}

/** A symbol's page shows no more of its lines than this. */
const MOST_LINES = 300;

const HIGHLIGHTED_AS = new Map([
  ["c_sharp", "csharp"],
  ["tsx", "typescript"],
]);

const TITLES = new Map([
  ["possible", "Only possible: a match by name, or one of several"],
  ["model", "A model's guess"],
  ["unresolved", "Code could not tell where this leads"],
]);

/** Of several references to one name in a line, the surest gives the link its look. */
const SURENESS = ["resolved", "defined", "possible", "model", "unresolved"];

function findName(text: string, name: string, isCobol: boolean): number[] {
  const letter = isCobol ? /[\p{L}\p{N}_-]/u : /[\p{L}\p{N}_$]/u;
  const [within, wanted] =
    isCobol && text.toUpperCase().length === text.length ? [text.toUpperCase(), name.toUpperCase()] : [text, name];
  const starts: number[] = [];
  if (wanted === "") return starts;
  for (let at = within.indexOf(wanted); at !== -1; at = within.indexOf(wanted, at + wanted.length)) {
    if (!letter.test(within.charAt(at - 1)) && !letter.test(within.charAt(at + wanted.length))) starts.push(at);
  }
  return starts;
}

function makeWrapper({ ids }: SourcePiece, links: readonly SourceLink[]): CodeSpan["wrap"] {
  const status = SURENESS.find((one) => links.some((link) => link[2] === one)) ?? "unresolved";
  const surest = links.filter((link) => link[2] === status);
  const [first, ...others] = new Set(surest.flatMap(([, , , targets]) => targets.flatMap((index) => ids[index] ?? [])));
  const title = TITLES.get(status) ?? "";
  if (first === undefined) return (content) => html`<span class="unresolved" title="${title}">${content}</span>`;
  const href = others.length > 0 ? linkToChoice([first, ...others]) : linkToSymbol(first);
  return (content) => html`<a class="${status}" href="${href}" title="${title}">${content}</a>`;
}

/** Renders lines of a piece, in which each name that the graph knows is a link. */
function renderLines(
  piece: SourcePiece,
  text: string,
  options: { language: string; first: number; cited?: LineRange },
): Html {
  const byLine = Map.groupBy(piece.links, ([line]) => line);
  const isCobol = ["cobol", "jcl", "csd", "bms"].includes(options.language);
  function findSpans(line: string, number: number): CodeSpan[] {
    const spans = [...Map.groupBy(byLine.get(number) ?? [], ([, name]) => name)].flatMap(([name, links]) =>
      findName(line, name, isCobol).map((start) => ({
        start,
        end: start + name.length,
        wrap: makeWrapper(piece, links),
      })),
    );
    let reached = 0;
    return spans
      .toSorted((a, b) => a.start - b.start || b.end - a.end)
      .filter(({ start, end }) => start >= reached && (reached = end) > 0);
  }
  return renderCode(text, {
    ...options,
    language: HIGHLIGHTED_AS.get(options.language) ?? options.language,
    findSpans,
  });
}

const LEGEND = html`<p class="tally legend">
  A name with a <span class="resolved">solid line</span> is resolved, a <span class="possible">dashed</span> one is only
  possible, and a <span class="unresolved">wavy</span> one is unresolved.
</p>`;

const NO_SOURCE = html`<p class="tally">This map does not have the source.</p>`;

async function loadPieceAt({ file }: SymbolRecord, line: number) {
  const named = file?.pieces.findLast(({ first }) => first <= line);
  return named && { first: named.first, language: file?.language ?? "", piece: await loadPiece(named.name) };
}

/** Renders the piece of a file that has the `cited` lines, or else its first, with links to the others. */
export async function renderFileSource(record: SymbolRecord, cited: LineRange | undefined): Promise<Content> {
  const found = await loadPieceAt(record, cited?.start_line ?? 1);
  if (!found) return [NO_SOURCE, cited && html`<p class="tally">The link was to line ${cited.start_line}.</p>`];
  const { piece, ...options } = found;
  const pieces = record.file?.pieces ?? [];
  const links = pieces.map(({ first }, at) => {
    const range = `${first}–${(pieces[at + 1]?.first ?? record.end_line + 1) - 1}`;
    return first === found.first
      ? html`<b>${range}</b>`
      : html`<a href="${linkToLines(record.id, first)}">${range}</a>`;
  });
  const pager = pieces.length > 1 && html`<nav class="facts" aria-label="Lines">Lines ${links}</nav>`;
  return [LEGEND, pager, renderLines(piece, piece.text, { ...options, cited }), pager];
}

/** Renders a symbol's own lines, as far as they lie in one piece. */
export async function renderExcerpt(file: SymbolRecord, { start_line, end_line }: LineRange): Promise<Content> {
  const found = await loadPieceAt(file, start_line);
  if (!found) return NO_SOURCE;
  const { piece, first, language } = found;
  const lines = piece.text
    .split("\n")
    .slice(start_line - first, Math.min(end_line + 1, start_line + MOST_LINES) - first);
  const next = start_line + lines.length;
  const rest =
    next <= end_line &&
    html`<p class="tally">
      <a href="${linkToLines(file.id, next)}">It goes on at line ${next}, up to ${end_line}.</a>
    </p>`;
  return [LEGEND, renderLines(piece, lines.join("\n"), { language, first: start_line }), rest];
}
