import { html, type Content, type Html } from "./html.ts";
import { badge, linkTo, type Tone } from "./parts.ts";

export interface CitationCard {
  readonly id: string;
  /** What a check found of the quote, such as "intact". */
  readonly status: string;
  readonly tone: Tone;
  /** Where the quote is, such as "src/a.c:12". */
  readonly place: string;
  readonly quote: string;
  /** If code derived the quoted text, this is the file that it came from. */
  readonly source?: string;
  /** The card opens onto this. */
  readonly content: Content;
}

/** Renders a quote with its mark. In a table it is shown short until it is opened, and then takes the whole row. */
export function renderCitation({ id, status, tone, place, quote, content, source }: CitationCard): Html {
  const nameAt = place.lastIndexOf("/") + 1;
  const where = html`<span class="place"
    ><span class="folder">${place.slice(0, nameAt)}</span>${place.slice(nameAt)}</span
  >`;
  const derived = source && html`<span class="derived">derived from ${source}</span>`;
  const summary = html`<summary>
    ${badge(tone, status)}${where}${linkTo(id, "citation")}${derived}<code>${quote}</code>
  </summary>`;
  return html`<details class="citation" id="${id}">${summary}${content}</details>`;
}
