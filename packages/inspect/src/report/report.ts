import { createHash } from "node:crypto";
import { script, style } from "#page";
import { timestamp, toOneLine } from "@ancalagon/contracts";
import { describeCaveats, listModels, type Run } from "@ancalagon/runtime";
import { REPORT_MARK } from "@ancalagon/tools";
import { findAnswer } from "../answer.ts";
import { costOf, describeCostLimits, expensesOf, makeCostColumns, MOST_GROUPS, type Cost } from "../cost.ts";
import { describeTotals, nameState, readStatusAndSpans, type RunStatus } from "../status.ts";
import { readTraversals } from "../traversals.ts";
import { tryVerifyRun, type VerifyOptions } from "../verify.ts";
import { renderAnswer, renderNoAnswer } from "./answer.ts";
import { renderTraversal } from "./coverage.ts";
import { html, trust, type Content, type Html } from "./html.ts";
import { badge, chooseTone, grid, notice, prose, verbatim } from "./parts.ts";
import { renderTimeline } from "./timeline.ts";

export interface ReportOptions extends Pick<VerifyOptions, "config"> {
  /** The transcripts are included unless this is false. */
  readonly transcripts?: boolean;
}

/** The report shows this many lines on either side of a quote. */
const MARGIN = 4;

const formatMinute = (ts: string) => `${ts.slice(0, 16).replace("T", " ")} UTC`;

function renderCost(cost: Cost): Content {
  if (cost.total.calls === 0) return html`<p class="tally">No model has been called.</p>`;
  const tasks = cost.by_task.length > MOST_GROUPS ? `the ${MOST_GROUPS} dearest tasks` : "task";
  return [
    html`<p class="tally">Input includes cached tokens. ${describeCostLimits(cost.total).join(" ")}</p>`,
    grid(makeCostColumns(cost, "model"), cost.by_model),
    grid(makeCostColumns(cost, "role"), cost.by_role),
    grid(makeCostColumns(cost, tasks), cost.by_task.slice(0, MOST_GROUPS)),
  ];
}

function renderHeading({ stored }: Run, status: RunStatus): Html {
  const state = nameState(status);
  const { forked, brief, started } = stored;
  const facts = [...describeTotals(status), `started ${formatMinute(started)}`];
  if (forked) facts.push(`forked at message ${forked.at}`);
  const recorded = listModels(stored.config).filter(({ recording }) => recording !== undefined);
  const rerun =
    status.rerun !== undefined &&
    html`<p>To ask only what is missing:</p>
      ${verbatim(status.rerun)}`;
  const caveats = describeCaveats(status).map((line, index) => notice("warn", [line, index === 0 && rerun]));
  return html`${caveats}
    <h1 class="${brief.goal.length > 400 && "long"}">${prose(brief.goal)}</h1>
    <p class="facts">${badge(chooseTone(state), state)}${facts.map((fact) => html`<span>${fact}</span>`)}</p>
    ${recorded.map(({ name }) => html`<p class="tally">This run used recorded replies (${name}), not a live model.</p>`)}`;
}

const renderSection = ([title, content]: [string, Content]) =>
  html`<section id="${title.toLowerCase()}">
    <h2>${title}</h2>
    ${content}
  </section>`;

function renderPage(run: Run, status: RunStatus, sections: Readonly<Record<string, Content>>): Html {
  const digest = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${digest}'; base-uri 'none'; form-action 'none'`;
  const shown = Object.entries(sections).filter(([, content]) => content);
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${status.partial !== undefined && "PARTIAL: "}${toOneLine(run.stored.brief.goal, 80)}</title>
        ${trust(`<style>${style}</style>`)}
      </head>
      <body>
        <header>
          ${trust(REPORT_MARK)} ${run.folder.dir.name}${trust("</span>")}
          <nav>${shown.map(([title]) => html`<a href="#${title.toLowerCase()}">${title}</a>`)}</nav>
          <search>
            <output for="search" aria-live="polite"></output>
            <input id="search" type="search" placeholder="Search (press /)" aria-label="Search the report" />
          </search>
          <button type="button" id="theme" aria-label="Switch between light and dark">◐</button>
        </header>
        <main>${renderHeading(run, status)} ${shown.map(renderSection)}</main>
        <footer>
          Made ${formatMinute(timestamp(run.host.clock))}. This file needs no other, and makes no request.
        </footer>
        ${trust(`<script>${script}</script>`)}
      </body>
    </html>`;
}

/** Renders a run as one HTML file. It can be read without its script, which only searches and sets the theme. */
export async function reportOn(run: Run, { config, transcripts = true }: ReportOptions = {}): Promise<string> {
  const { status, spans } = await readStatusAndSpans(run);
  const [answer, traversals] = [await findAnswer(run), await readTraversals(run)];
  const verified = answer && (await tryVerifyRun(run, { config, margin: MARGIN }));
  return renderPage(run, status, {
    Answer: answer ? renderAnswer(answer, verified, traversals) : renderNoAnswer(status),
    Timeline: renderTimeline(status, spans, transcripts ? run.folder : undefined),
    Coverage: traversals.length > 0 && traversals.map(renderTraversal),
    Cost: renderCost(costOf(await expensesOf(run))),
  }).markup;
}
