import { formatNumber } from "@ancalagon/contracts";
import {
  badge,
  defer,
  guessLanguage,
  html,
  notice,
  renderCitation,
  renderCode,
  verbatim,
  type Content,
  type Html,
} from "@ancalagon/pages";
import { CITES_NOTHING } from "@ancalagon/runtime";
import { describeRange, type Passage } from "@ancalagon/tools";
import { formatPlace, type Cited } from "../answer/citation.ts";
import { WHAT_INTACT_MEANS, type PresentedAnswer } from "../answer/present.ts";
import { listCitations } from "../answer/shape.ts";
import { formatLine } from "../format.ts";

const TONES = { intact: "good", moved: "warn", changed: "bad", missing: "bad", unchecked: "calm" } as const;

/** Passages take most of a long report's time. So only the first are ready when it opens, and only so many get colour. */
const MOST_READY = 100;
const MOST_COLOURED = 1000;

function renderPassage({ lines, first, cited, quote }: Passage, language: string | undefined): Content {
  const isCut = cited.start_line < first || cited.end_line >= first + lines.length;
  const rest = isCut && html`<p class="aside">This is a part of ${describeRange(cited)}.</p>`;
  return [renderCode(lines.join("\n"), { language, first, cited, quote }), rest];
}

/** Renders a quote with its mark, which opens onto the lines around it. `index` counts the citations before it. */
export function renderCited(cited: Cited, index: number): Html {
  const { id, status, quote, checked: { fault, passage, actual, derived_from } = {} } = cited;
  const bare =
    actual === undefined ? html`<p class="aside">There are no lines to show around this quote.</p>` : verbatim(actual);
  const lines = passage ? renderPassage(passage, index < MOST_COLOURED ? guessLanguage(cited.path) : undefined) : bare;
  const source = derived_from && formatLine(derived_from);
  const content = [fault && notice(TONES[status], fault), index < MOST_READY ? lines : defer(lines)];
  return renderCitation({
    id,
    status,
    tone: TONES[status],
    place: formatLine(formatPlace(cited)),
    quote,
    content,
    source,
  });
}

/** Says in one line how the citations fared. */
export function renderTally({ tally, shape }: PresentedAnswer): Html {
  const citations = listCitations(shape);
  const marks = tally.map(([status, count]) => {
    const mark = badge(TONES[status], `${formatNumber(count)} ${status}`);
    const first = ["warn", "bad"].includes(TONES[status]) && citations.find((cited) => cited.status === status);
    return first ? html`<a href="#${first.id}" title="Go to the first">${mark}</a>` : mark;
  });
  if (tally.length === 0) return html`<p class="tally">${CITES_NOTHING}</p>`;
  if (tally[0]?.[0] === "unchecked") {
    return html`<p class="tally">${marks} The cited files were not at hand when this report was made.</p>`;
  }
  return html`<p class="tally">
    ${marks} Checked when this report was made. ${WHAT_INTACT_MEANS} Only a quote with such a mark beside it was
    checked.
  </p>`;
}
