import { createHash } from "node:crypto";
import { gist, timestamp } from "@ancalagon/contracts";
import { describeCaveats, listModels, type Run } from "@ancalagon/runtime";
import { script, style } from "#page";
import { answerIn, citationsIn } from "../answer.ts";
import { caveatsOf, costColumns, costOf, expensesOf, MOST_GROUPS, type Cost } from "../cost.ts";
import { headlines, nameState, readStatusAndStints, type RunStatus } from "../status.ts";
import type { VerifyOptions } from "../verify.ts";
import { walksOf } from "../traversals.ts";
import { answerView, noAnswerView } from "./answer.ts";
import { walkView } from "./coverage.ts";
import { html, trusted, type Content, type Html } from "./html.ts";
import { badge, grid, notice, prose, toneOf, verbatim } from "./parts.ts";
import { NO_TRANSCRIPTS, timelineView, transcriptsOf } from "./timeline.ts";

export interface ReportOptions extends Pick<VerifyOptions, "config"> {
  /** False leaves them out. */
  readonly transcripts?: boolean;
}

/** The lines that are shown on either side of a quote. */
const MARGIN = 4;

const minute = (ts: string) => `${ts.slice(0, 16).replace("T", " ")} UTC`;

function costView(cost: Cost): Content {
  if (cost.total.calls === 0) return html`<p class="tally">No model has been called.</p>`;
  const tasks = cost.by_task.length > MOST_GROUPS ? `the ${MOST_GROUPS} dearest tasks` : "task";
  return [
    html`<p class="tally">Input includes cached tokens. ${caveatsOf(cost.total).join(" ")}</p>`,
    grid(costColumns(cost, "model"), cost.by_model),
    grid(costColumns(cost, "role"), cost.by_role),
    grid(costColumns(cost, tasks), cost.by_task.slice(0, MOST_GROUPS)),
  ];
}

function heading({ stored }: Run, status: RunStatus): Html {
  const state = status.supervised ? "running" : nameState(status);
  const { forked, brief, started } = stored;
  const facts = [
    ...headlines(status),
    `started ${minute(started)}`,
    ...(forked ? [`forked at message ${forked.at}`] : []),
  ];
  const recorded = listModels(stored.config).filter(({ recording }) => recording !== undefined);
  const rerun =
    status.rerun !== undefined &&
    html`<p>To ask only what is missing:</p>
      ${verbatim(status.rerun)}`;
  const caveats = describeCaveats(status).map((line, index) => notice("warn", [line, index === 0 && rerun]));
  return html`${caveats}
    <h1 class="${brief.goal.length > 400 && "long"}">${prose(brief.goal)}</h1>
    <p class="facts">${badge(toneOf(state), state)}${facts.map((fact) => html`<span>${fact}</span>`)}</p>
    ${recorded.map(({ name }) => html`<p class="tally">This run used recorded replies (${name}), not a live model.</p>`)}`;
}

function page(run: Run, status: RunStatus, sections: Readonly<Record<string, Content>>): Html {
  const digest = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${digest}'; base-uri 'none'; form-action 'none'`;
  const shown = Object.entries(sections).filter(([, content]) => content);
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${status.partial !== undefined && "PARTIAL: "}${gist(run.stored.brief.goal, 80)}</title>
        ${trusted(`<style>${style}</style>`)}
      </head>
      <body>
        <header>
          <span class="run"><b>Ancalagon</b> ${run.folder.dir.name}</span>
          <nav>${shown.map(([title]) => html`<a href="#${title.toLowerCase()}">${title}</a>`)}</nav>
          <search>
            <output for="search" aria-live="polite"></output>
            <input id="search" type="search" placeholder="Search (press /)" aria-label="Search the report" />
          </search>
          <button type="button" id="theme" aria-label="Switch between light and dark">◐</button>
        </header>
        <main>
          ${heading(run, status)}
          ${shown.map(
            ([title, content]) =>
              html`<section id="${title.toLowerCase()}">
                <h2>${title}</h2>
                ${content}
              </section>`,
          )}
        </main>
        <footer>Made ${minute(timestamp(run.host.clock))}. This file needs no other, and makes no request.</footer>
        ${trusted(`<script>${script}</script>`)}
      </body>
    </html>`;
}

/** A run as one HTML file. All of it can be read with scripts turned off; they add only the search and the theme's switch. */
export async function reportOn(run: Run, { config, transcripts = true }: ReportOptions = {}): Promise<string> {
  const [{ status, stints }, answer, walks] = [await readStatusAndStints(run), await answerIn(run), await walksOf(run)];
  const verified = answer && (await citationsIn(run, { config, margin: MARGIN }));
  return page(run, status, {
    Answer: answer ? answerView(answer, verified, walks) : noAnswerView(status),
    Timeline: timelineView(status, stints, transcripts ? transcriptsOf(run) : NO_TRANSCRIPTS),
    Coverage: walks.length > 0 && walks.map(walkView),
    Cost: costView(costOf(await expensesOf(run))),
  }).markup;
}
