import { timestamp, toOneLine } from "@ancalagon/contracts";
import { badge, html, notice, prose, renderPage, trust, verbatim, type Content, type Html } from "@ancalagon/pages";
import { describeCaveats, type Run } from "@ancalagon/runtime";
import { REPORT_MARK } from "@ancalagon/tools";
import { findAnswer } from "../answer/find-answer.ts";
import { presentAnswer } from "../answer/present.ts";
import { renderAudits } from "../audit/render.ts";
import { costOf, describeCostLimits, expensesOf, makeCostColumns, MOST_GROUPS, type Cost } from "../cost.ts";
import { describeRecordings, formatMinute } from "../format.ts";
import { describeTotals, nameState, readStatusAndSpans, type RunStatus } from "../status.ts";
import { readTraversals } from "../traversals.ts";
import type { VerifyOptions } from "../verify.ts";
import { renderAnswer, renderNoAnswer } from "./answer.ts";
import { renderTraversal } from "./coverage.ts";
import { nameItems, type ItemNames } from "./item-names.ts";
import { chooseTone, renderGrid } from "./parts.ts";
import { renderTimeline } from "./timeline.ts";

export interface ReportOptions extends Pick<VerifyOptions, "config"> {
  /** The transcripts are included unless this is false. */
  readonly transcripts?: boolean;
  /** The default is the run's goal. */
  readonly title?: string;
}

/** The report shows this many lines on either side of a quote. */
const MARGIN = 4;

function renderCost(cost: Cost, items: ItemNames): Content {
  if (cost.total.calls === 0) return html`<p class="tally">No model has been called.</p>`;
  const tasks = cost.by_task.length > MOST_GROUPS ? `the ${MOST_GROUPS} dearest tasks` : "task";
  const dearest = cost.by_task
    .slice(0, MOST_GROUPS)
    .map((group) => ({ ...group, name: items.get(group.name) ?? group.name }));
  return [
    html`<p class="tally">Input includes cached tokens. ${describeCostLimits(cost.total).join(" ")}</p>`,
    renderGrid(makeCostColumns(cost, "model"), cost.by_model),
    renderGrid(makeCostColumns(cost, "role"), cost.by_role),
    renderGrid(makeCostColumns(cost, tasks), dearest),
  ];
}

function renderHeading(run: Run, status: RunStatus, title: string | undefined): Html {
  const state = nameState(status);
  const { forked, brief, started } = run.stored;
  const facts = [...describeTotals(status), `started ${formatMinute(started)}`];
  if (forked) facts.push(`forked at message ${forked.at}`);
  const rerun =
    status.rerun !== undefined &&
    html`<p>To ask only what is missing:</p>
      ${verbatim(status.rerun)}`;
  const caveats = describeCaveats(status).map((line, index) => notice("warn", [line, index === 0 && rerun]));
  const heading = title ?? brief.goal;
  return html`${caveats}
    <h1 class="${heading.length > 400 && "long"}">${prose(heading)}</h1>
    ${title !== undefined && html`<p class="goal">${prose(brief.goal)}</p>`}
    <p class="facts">${badge(chooseTone(state), state)}${facts.map((fact) => html`<span>${fact}</span>`)}</p>
    ${describeRecordings(run).map((line) => html`<p class="tally">${line}</p>`)}`;
}

const renderSection = ([title, content]: [string, Content]) =>
  html`<section id="${title.toLowerCase()}">
    <h2>${title}</h2>
    ${content}
  </section>`;

/** Renders a run as one HTML file. It can be read without its script, which searches, sorts, filters and zooms. */
export async function reportOn(run: Run, { config, transcripts = true, title }: ReportOptions = {}): Promise<string> {
  const { status, spans } = await readStatusAndSpans(run);
  const [answer, traversals] = [await findAnswer(run), await readTraversals(run)];
  const presented = answer && (await presentAnswer(run, answer, { config, margin: MARGIN }, traversals));
  const items = nameItems(run, status, traversals);
  const sections = Object.entries<Content>({
    Audit: renderAudits(run),
    Answer: presented ? await renderAnswer(presented) : renderNoAnswer(status),
    Coverage: traversals.length > 0 && traversals.map(renderTraversal),
    Timeline: renderTimeline(status, { spans, items, folder: transcripts ? run.folder : undefined }),
    Cost: renderCost(costOf(await expensesOf(run)), items),
  }).filter(([, content]) => content);
  return renderPage({
    title: (status.partial === undefined ? "" : "PARTIAL: ") + toOneLine(title ?? run.stored.brief.goal, 80),
    brand: html`${trust(REPORT_MARK)} ${run.folder.dir.name}${trust("</span>")}`,
    links: sections.map(([name]) => ({ href: `#${name.toLowerCase()}`, title: name })),
    content: [renderHeading(run, status, title), sections.map(renderSection)],
    footer: `Made ${formatMinute(timestamp(run.host.clock))}. This file needs no other, and makes no request.`,
  });
}
