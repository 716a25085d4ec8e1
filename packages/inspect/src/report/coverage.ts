import { counted, inline } from "@ancalagon/contracts";
import type { Coverage } from "@ancalagon/traversal";
import { whole } from "../format.ts";
import { oneLine } from "../one-line.ts";
import type { Column } from "../table.ts";
import type { WalkSummary } from "../traversals.ts";
import { html, type Content, type Html } from "./html.ts";
import { badge, fold, grid, verbatim } from "./parts.ts";

function gauge(part: number, total: number, words: string): Html {
  const width = total === 0 ? 0 : ((100 * part) / total).toFixed(1);
  return html`<div class="gauge">
    <p><b>${whole(part)}</b> of ${words}</p>
    <span class="track"><i class="live" style="width:${width}%"></i></span>
  </div>`;
}

function gaps({
  unanswered,
  forced = [],
  stale = [],
  unread,
  misread = [],
  excluded = [],
  passed_over,
}: Coverage): Content {
  const why = { title: "why", cell: ({ reason }: { reason: string }) => reason };
  const askColumns: Column<Coverage["unanswered"][number]>[] = [
    { title: "ask", cell: ({ task }) => task },
    { title: "input", cell: ({ input }) => oneLine(JSON.stringify(input) ?? "", 200) },
    why,
  ];
  const pathColumns: Column<Coverage["unread"][number]>[] = [{ title: "path", cell: ({ path }) => path }, why];
  const listing = (paths: readonly string[]) => verbatim(paths.map(inline).join("\n"));
  const section = ({ length }: readonly unknown[], noun: string, fate: string, content: Html) =>
    length > 0 && fold(`${counted(length, noun)} ${fate}`, content);
  return [
    section(unanswered, "ask", "unanswered", grid(askColumns, unanswered)),
    section(forced, "answer", "forced by the budget", grid(askColumns, forced)),
    section(stale, "answer", "stale", grid(askColumns, stale)),
    section(unread, "path", "not read", grid(pathColumns, unread)),
    section(misread, "file", "not valid in the encoding used", grid(pathColumns, misread)),
    section(excluded, "path", "excluded", listing(excluded)),
    passed_over.length > 0 && fold("Passed over", listing(passed_over)),
  ];
}

function coverageView(coverage: Coverage): Html {
  const { asked, answered, reused, lines, files } = coverage;
  const asks = `${counted(asked, "ask")} answered${reused > 0 ? `, ${whole(reused)} from an earlier run` : ""}`;
  const gauges = [
    gauge(answered, asked, asks),
    gauge(lines.shown, lines.total, `${counted(lines.total, "line")} shown to a model`),
    gauge(files.shown, files.total, `${counted(files.total, "file")} shown to a model`),
  ];
  return html`<div class="gauges">${gauges}</div>
    ${gaps(coverage)}`;
}

function programView({ program }: WalkSummary): Content {
  if (program && "source" in program) return fold("The program, which a model wrote", verbatim(program.source));
  return program && html`<p class="aside">The program is ${program.name} in ${program.module}.</p>`;
}

/** What a traversal did and did not reach, and its program. */
export function walkView(walk: WalkSummary): Html {
  const { task, result } = walk;
  const mark = result?.complete ? badge("good", "complete") : badge("warn", result ? "partial" : "unfinished");
  return html`<div class="card walk">
    <h3>${task} ${mark}</h3>
    ${result && coverageView(result.coverage)}${programView(walk)}
  </div>`;
}
