import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@ancalagon/contracts";
import { dedupeWaiting } from "@ancalagon/runtime";
import { evidenceIn } from "@ancalagon/tools";
import type { BareAnswer } from "../answer.ts";
import { oneLine } from "../one-line.ts";
import type { RunStatus } from "../status.ts";
import type { VerifiedCitation } from "../verify.ts";
import type { WalkSummary } from "../traversals.ts";
import { citationTally, citationView } from "./citation.ts";
import { html, type Html } from "./html.ts";
import { notice, prose, toneOf, verbatim } from "./parts.ts";

/** The keys that a citation's own view shows. */
const CITATION_KEYS = new Set(["path", "quote", "start_line", "end_line", "offset", "length", "encoding"]);

/** What `verify` found of each object that is a citation. */
type Findings = ReadonlyMap<unknown, VerifiedCitation | undefined>;

function fieldsView(fields: readonly [string, unknown][], findings: Findings): Html {
  const field = ([key, value]: [string, unknown]) => {
    const isWide = Array.isArray(value) && value.some((item) => isRecord(item) && !findings.has(item));
    return html`<div class="${isWide ? "field wide" : "field"}">
      <dt>${oneLine(key)}</dt>
      <dd>${valueView(value, findings)}</dd>
    </div>`;
  };
  return html`<dl>${fields.map(field)}</dl>`;
}

function listView(items: readonly unknown[], findings: Findings): Html {
  const kind = items.every((item) => findings.has(item)) ? "citations" : items.some(isRecord) ? "records" : "items";
  return html`<ul class="${kind}">
    ${items.map((item) => html`<li>${valueView(item, findings)}</li>`)}
  </ul>`;
}

function valueView(value: unknown, findings: Findings): Html {
  if (typeof value === "string" && value !== "") return prose(value);
  if (Array.isArray(value) && value.length > 0) return listView(value, findings);
  if (!isRecord(value) || Object.keys(value).length === 0) return html`<code>${JSON.stringify(value)}</code>`;
  if (!findings.has(value)) return fieldsView(Object.entries(value), findings);
  const others = Object.entries(value).filter(([key]) => !CITATION_KEYS.has(key));
  return html`${others.length > 0 && fieldsView(others, findings)}${citationView(value, findings.get(value))}`;
}

/** An answer of any shape, with each citation where it stands. A traversal's coverage is left to its own section. */
export function answerView(
  { summary, value }: BareAnswer,
  verified: readonly VerifiedCitation[] | undefined,
  walks: readonly WalkSummary[],
): Html {
  const findings = new Map(evidenceIn(value).map((claim, index) => [claim.value, verified?.[index]]));
  const walked = walks.find(({ result }) => isDeepStrictEqual(result, value))?.result;
  const said = summary !== undefined && html`<p class="tally">The model's summary: ${prose(summary)}</p>`;
  return html`${walked && html`<p class="tally">${walked.summary}</p>`}${said}${citationTally(findings.size, verified)}
    <div class="card answer">${valueView(walked ? walked.answer : value, findings)}</div>`;
}

/** Why a run has no answer, and what would move it. */
export function noAnswerView({ status, supervised, tasks, waiting }: RunStatus): Html {
  const why = supervised
    ? "The run was still going when this report was made."
    : html`The run is ${status}: ${prose(tasks[0]?.summary ?? "")}`;
  const steps = dedupeWaiting(waiting).map(({ task, status: state, summary, commands }) =>
    notice(
      toneOf(state),
      html`<p><b>${task}</b>, ${state}</p>
        ${prose(summary)} ${verbatim(commands.join("\n"))}`,
    ),
  );
  return html`<p>There is no answer. ${(supervised || waiting.length === 0) && why}</p>
    ${steps}`;
}
