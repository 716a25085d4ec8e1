import { formatCount, formatNumber, inline } from "@ancalagon/contracts";
import type { Coverage } from "@ancalagon/traversal";
import { formatLine, type Column } from "../format.ts";
import type { TraversalSummary } from "../traversals.ts";
import { html, type Content, type Html } from "./html.ts";
import { badge, fold, grid, verbatim } from "./parts.ts";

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
    { title: "ask", cell: ({ task }) => task },
    { title: "input", cell: ({ input }) => formatLine(JSON.stringify(input) ?? "", 200) },
    why,
  ];
  const pathColumns: Column<Coverage["unread"][number]>[] = [{ title: "path", cell: ({ path }) => path }, why];
  const listPaths = (paths: readonly string[]) => verbatim(paths.map(inline).join("\n"));
  const section = ({ length }: readonly unknown[], noun: string, fate: string, content: Html) =>
    length > 0 && fold(`${formatCount(length, noun)} ${fate}`, content);
  return [
    section(unanswered, "ask", "unanswered", grid(askColumns, unanswered)),
    section(forced, "answer", "forced by the budget", grid(askColumns, forced)),
    section(stale, "answer", "stale", grid(askColumns, stale)),
    section(unread, "path", "not read", grid(pathColumns, unread)),
    section(misread, "file", "not valid in the encoding used", grid(pathColumns, misread)),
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

function renderProgram({ program }: TraversalSummary): Content {
  if (program && "source" in program) return fold("The program, which a model wrote", verbatim(program.source));
  return program && html`<p class="aside">The program is ${program.name} in ${program.module}.</p>`;
}

/** Shows what a traversal did and did not reach, and its program. */
export function renderTraversal(traversal: TraversalSummary): Html {
  const { task, result } = traversal;
  const mark = result?.complete ? badge("good", "complete") : badge("warn", result ? "partial" : "unfinished");
  return html`<div class="card walk">
    <h3>${task} ${mark}</h3>
    ${result && renderCoverage(result.coverage)}${renderProgram(traversal)}
  </div>`;
}
