import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@ancalagon/contracts";
import { dedupeWaiting } from "@ancalagon/runtime";
import { findEvidence } from "@ancalagon/tools";
import type { RootAnswer } from "../answer.ts";
import { formatLine } from "../format.ts";
import type { RunStatus } from "../status.ts";
import type { TraversalSummary } from "../traversals.ts";
import type { VerifiedCitation } from "../verify.ts";
import { renderCitation, renderCitationTally } from "./citation.ts";
import { html, type Html } from "./html.ts";
import { chooseTone, notice, prose, verbatim } from "./parts.ts";

/** `renderCitation` shows these keys, so they are not repeated as fields. */
const CITATION_KEYS = new Set(["path", "quote", "start_line", "end_line", "offset", "length", "encoding"]);

/** This maps each object of the answer that is a citation to what `verify` found of it. */
type CitationChecks = ReadonlyMap<unknown, VerifiedCitation | undefined>;

function renderFields(fields: readonly [string, unknown][], checks: CitationChecks): Html {
  const field = ([key, value]: [string, unknown]) => {
    const isWide = Array.isArray(value) && value.some((item) => isRecord(item) && !checks.has(item));
    return html`<div class="${isWide ? "field wide" : "field"}">
      <dt>${formatLine(key)}</dt>
      <dd>${renderValue(value, checks)}</dd>
    </div>`;
  };
  return html`<dl>${fields.map(field)}</dl>`;
}

function renderList(items: readonly unknown[], checks: CitationChecks): Html {
  const kind = items.every((item) => checks.has(item)) ? "citations" : items.some(isRecord) ? "records" : "items";
  return html`<ul class="${kind}">
    ${items.map((item) => html`<li>${renderValue(item, checks)}</li>`)}
  </ul>`;
}

function renderValue(value: unknown, checks: CitationChecks): Html {
  if (typeof value === "string" && value !== "") return prose(value);
  if (Array.isArray(value) && value.length > 0) return renderList(value, checks);
  if (!isRecord(value) || Object.keys(value).length === 0) return html`<code>${JSON.stringify(value)}</code>`;
  if (!checks.has(value)) return renderFields(Object.entries(value), checks);
  const others = Object.entries(value).filter(([key]) => !CITATION_KEYS.has(key));
  return html`${others.length > 0 && renderFields(others, checks)}${renderCitation(value, checks.get(value))}`;
}

/** Renders an answer of any shape, with each citation in place. A traversal's coverage has a section of its own. */
export function renderAnswer(
  { summary, value }: RootAnswer,
  verified: readonly VerifiedCitation[] | undefined,
  traversals: readonly TraversalSummary[],
): Html {
  const checks = new Map(findEvidence(value).map((claim, index) => [claim.value, verified?.[index]]));
  const walked = traversals.find(({ result }) => isDeepStrictEqual(result, value))?.result;
  const said = summary !== undefined && html`<p class="tally">The model's summary: ${prose(summary)}</p>`;
  return html`${walked && html`<p class="tally">${walked.summary}</p>`}${said}${renderCitationTally(checks.size, verified)}
    <div class="card answer">${renderValue(walked ? walked.answer : value, checks)}</div>`;
}

/** Says why a run has no answer, and what would move it. */
export function renderNoAnswer({ status, supervised, tasks, waiting }: RunStatus): Html {
  const why = supervised
    ? "The run was still going when this report was made."
    : html`The run is ${status}: ${prose(tasks[0]?.summary ?? "")}`;
  const steps = dedupeWaiting(waiting).map(({ task, status: state, summary, commands }) =>
    notice(
      chooseTone(state),
      html`<p><b>${task}</b>, ${state}</p>
        ${prose(summary)} ${verbatim(commands.join("\n"))}`,
    ),
  );
  return html`<p>There is no answer. ${(supervised || waiting.length === 0) && why}</p>
    ${steps}`;
}
