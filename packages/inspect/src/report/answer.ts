import { html, loadDiagrams, notice, prose, renderContents, verbatim, type Content, type Html } from "@ancalagon/pages";
import { dedupeWaiting } from "@ancalagon/runtime";
import type { PresentedAnswer } from "../answer/present.ts";
import type { RunStatus } from "../status.ts";
import { renderTally } from "./citation.ts";
import { chooseTone } from "./parts.ts";
import { drawShape } from "./shape.ts";

/** An answer gets a table of contents when it has more headings than this, or two and more markup than this. */
const FEW_HEADINGS = 3;
const SHORT_MARKUP = 12_000;

/** Renders an answer of any shape, with each citation in place. A traversal's coverage has a section of its own. */
export async function renderAnswer(presented: PresentedAnswer): Promise<Content> {
  const { shape, remark, summary } = presented;
  const { content, headings } = drawShape(shape, await loadDiagrams());
  const card = html`<div class="card answer">${content}</div>`;
  const isLong = headings.length > FEW_HEADINGS || (headings.length > 1 && card.markup.length > SHORT_MARKUP);
  return [
    remark !== undefined && html`<p class="tally">${remark}</p>`,
    summary !== undefined && html`<p class="tally">The model's summary: ${prose(summary)}</p>`,
    renderTally(presented),
    isLong && renderContents(headings),
    card,
  ];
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
