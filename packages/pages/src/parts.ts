import { html, type Content, type Html } from "./html.ts";

/** The CSS class that colours a badge, a notice or a bar. */
export type Tone = "good" | "bad" | "warn" | "live" | "calm";

export const badge = (tone: Tone, text: string): Html => html`<span class="badge ${tone}">${text}</span>`;

export const notice = (tone: Tone, content: Content): Html => html`<div class="notice ${tone}">${content}</div>`;

/** Shows text as it is. A browser drops a newline that comes first, so this gives it one to drop. */
export const verbatim = (text: string): Html => html`<pre>${"\n"}${text}</pre>`;

/** Shows a model's or a person's words as they were written, with their line breaks. */
export const prose = (text: string): Html => html`<span class="prose">${text}</span>`;

export const fold = (title: Content, content: Content, isOpen = false): Html =>
  html`<details class="fold" ${isOpen && "open"}>
    <summary><b>${title}</b></summary>
    ${content}
  </details>`;

/**
 * Holds the content of a fold back until that is opened, so that a page with thousands opens quickly. A browser that runs
 * the page's script keeps this as unparsed text, and one that does not shows it as usual.
 */
export const defer = (content: Content): Html => html`<noscript>${content}</noscript>`;

/** Links to the element that has `id`, so that a reader can copy its address. `what` names it for a screen reader. */
export const linkTo = (id: string, what: string): Html =>
  html`<a class="link" href="#${id}" aria-label="Link to this ${what}"></a>`;

/** One line of a table of contents. */
export interface Heading {
  readonly id: string;
  readonly title: string;
  /** This counts from 0. */
  readonly depth: number;
  readonly note?: string;
}

export function renderContents(headings: readonly Heading[]): Html {
  const renderEntry = ({ id, title, depth, note }: Heading) =>
    html`<li style="--depth:${depth}"><a href="#${id}">${title}</a> <span class="aside">${note}</span></li>`;
  return html`<nav class="contents" aria-label="Contents">
    <b>Contents</b>
    <ul>
      ${headings.map(renderEntry)}
    </ul>
  </nav>`;
}
