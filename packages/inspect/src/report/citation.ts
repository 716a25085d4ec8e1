import { formatCount } from "@ancalagon/contracts";
import { describeRange, type Passage, type UncheckedEvidence } from "@ancalagon/tools";
import { formatLine } from "../format.ts";
import type { VerifiedCitation } from "../verify.ts";
import { html, type Html } from "./html.ts";
import { badge, notice, verbatim } from "./parts.ts";

const TONES = { intact: "good", moved: "warn", changed: "bad", missing: "bad" } as const;

const toText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

function renderPassage({ lines, first, cited }: Passage): Html {
  const rows = lines.map((text, index) => {
    const line = first + index;
    const isCited = line >= cited.start_line && line <= cited.end_line;
    return isCited ? html`<mark data-line="${line}">${text}</mark>` : html`<span data-line="${line}">${text}</span>`;
  });
  const left = cited.end_line - (first + lines.length - 1);
  return html`<div class="passage">${rows}</div>
    ${left > 0 && html`<p class="aside">The range has ${formatCount(left, "more line")}.</p>`}`;
}

/** Renders a quote with its mark, which opens onto the lines around it. */
export function renderCitation({ path, quote }: UncheckedEvidence["value"], found: VerifiedCitation | undefined): Html {
  const { status, evidence, fault, passage, actual } = found ?? {};
  const mark = status ? badge(TONES[status], status) : badge("calm", "unchecked");
  const bare =
    actual === undefined ? html`<p class="aside">There are no lines to show around this quote.</p>` : verbatim(actual);
  return html`<details class="citation">
    <summary>
      ${mark}<span class="place">${formatLine(toText(path))}${evidence && html`, ${describeRange(evidence)}`}</span
      ><code>${toText(quote)}</code>
    </summary>
    ${status && fault && notice(TONES[status], fault)}${passage ? renderPassage(passage) : bare}
  </details>`;
}

/** Says in one line how the citations fared. */
export function renderCitationTally(count: number, verified: readonly VerifiedCitation[] | undefined): Html {
  if (count === 0)
    return html`<p class="tally">This answer cites nothing, so no part of it was checked against a file.</p>`;
  if (!verified) {
    return html`<p class="tally">
      ${badge("calm", `${count} unchecked`)} The cited files were not at hand when this report was made.
    </p>`;
  }
  const marks = [...Map.groupBy(verified, ({ status }) => status)].map(([status, { length }]) =>
    badge(TONES[status], `${length} ${status}`),
  );
  return html`<p class="tally">
    ${marks} Checked against the files when this report was made. Intact means that the quote matches, not that the
    claim is true. Only a quote with such a mark beside it was checked; all else is the model's own words.
  </p>`;
}
