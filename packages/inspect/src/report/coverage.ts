import { formatCount, formatNumber, inline } from "@ancalagon/contracts";
import { badge, fold, html, renderCode, verbatim, type Content, type Html } from "@ancalagon/pages";
import type { Coverage } from "@ancalagon/traversal";
import type { UnseenLines } from "@ancalagon/traversal/add-on";
import { formatLine, type Column } from "../format.ts";
import type { TraversalSummary } from "../traversals.ts";
import { nameAsk } from "./item-names.ts";
import { renderGrid } from "./parts.ts";

function renderGauge(part: number, total: number, words: string): Html {
  const width = total === 0 ? 0 : ((100 * part) / total).toFixed(1);
  return html`<div class="gauge">
    <p><b>${formatNumber(part)}</b> of ${words}</p>
    <span class="track"><i class="live" style="width:${width}%"></i></span>
  </div>`;
}

function renderGaps(coverage: Coverage): Content {
  const { unanswered, forced = [], stale = [], unread, misread = [], excluded = [], passed_over } = coverage;
  const why = { title: "why", cell: ({ reason }: { reason: string }) => reason };
  const askColumns: Column<Coverage["unanswered"][number]>[] = [
    { title: "ask", cell: ({ task, input }) => nameAsk(task, input) },
    { title: "input", cell: ({ input }) => formatLine(JSON.stringify(input) ?? "", 200) },
    why,
  ];
  const pathColumns: Column<Coverage["unread"][number]>[] = [{ title: "path", cell: ({ path }) => path }, why];
  const listPaths = (paths: readonly string[]) => verbatim(paths.map(inline).join("\n"));
  const section = ({ length }: readonly unknown[], noun: string, fate: string, content: Html) =>
    length > 0 && fold(`${formatCount(length, noun)} ${fate}`, content);
  return [
    section(unanswered, "ask", "unanswered", renderGrid(askColumns, unanswered)),
    section(forced, "answer", "forced by the budget", renderGrid(askColumns, forced)),
    section(stale, "answer", "stale", renderGrid(askColumns, stale)),
    section(unread, "path", "not read", renderGrid(pathColumns, unread)),
    section(misread, "file", "not valid in the encoding used", renderGrid(pathColumns, misread)),
    section(excluded, "path", "excluded", listPaths(excluded)),
    passed_over.length > 0 && fold("Passed over", listPaths(passed_over)),
  ];
}

function renderCoverage(coverage: Coverage): Html {
  const { asked, answered, reused, lines, files } = coverage;
  const asks = `${formatCount(asked, "ask")} answered${reused > 0 ? `, ${formatNumber(reused)} from an earlier run` : ""}`;
  const gauges = [
    renderGauge(answered, asked, asks),
    renderGauge(lines.shown, lines.total, `${formatCount(lines.total, "line")} shown to a model`),
    renderGauge(files.shown, files.total, `${formatCount(files.total, "file")} shown to a model`),
  ];
  return html`<div class="gauges">${gauges}</div>
    ${renderGaps(coverage)}`;
}

function describeRanges({ total, ranges }: UnseenLines): string {
  if (total === 0) return "all (it is empty, or could not be read)";
  const listed = ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(", ");
  return countUnseen(ranges) === total ? `all (${listed})` : listed;
}

const countUnseen = (ranges: UnseenLines["ranges"]) => ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);

const UNSEEN_COLUMNS: readonly Column<UnseenLines>[] = [
  { title: "file", cell: ({ path }) => formatLine(path) },
  { title: "lines not shown", cell: describeRanges },
  { title: "count", isFigure: true, cell: ({ ranges }) => formatNumber(countUnseen(ranges)) },
  { title: "of", isFigure: true, cell: ({ total }) => formatNumber(total) },
];

function renderUnseen(unseen: TraversalSummary["unseen"], { lines }: Coverage): Content {
  if (!unseen)
    return lines.shown < lines.total && html`<p class="tally">This run did not record which lines no model saw.</p>`;
  const title = `${formatCount(unseen.length, "file")} with lines that no model saw`;
  const sorted = unseen.toSorted(
    (a, b) => countUnseen(b.ranges) / (b.total || 1) - countUnseen(a.ranges) / (a.total || 1),
  );
  return unseen.length > 0 && fold(title, renderGrid(UNSEEN_COLUMNS, sorted), true);
}

function renderProgram({ program }: TraversalSummary): Content {
  if (program && "source" in program)
    return fold("The program, which a model wrote", renderCode(program.source, { language: "ts", first: 1 }));
  return program && html`<p class="aside">The program is ${program.name} in ${program.module}.</p>`;
}

/** Shows what a traversal did and did not reach, and its program. */
export function renderTraversal(traversal: TraversalSummary): Html {
  const { task, result, unseen } = traversal;
  const mark = result?.complete ? badge("good", "complete") : badge("warn", result ? "partial" : "unfinished");
  return html`<div class="card walk">
    <h3>${task} ${mark}</h3>
    ${result && [renderCoverage(result.coverage), renderUnseen(unseen, result.coverage)]}${renderProgram(traversal)}
  </div>`;
}
