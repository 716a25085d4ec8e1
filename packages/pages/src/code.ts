import { tokenize, type Token } from "./highlight.ts";
import { html, type Content, type Html } from "./html.ts";

export interface CodeOptions {
  /** A language's name, or the extension of its files. */
  readonly language?: string;
  /** The number of the first line. Without it, lines have no numbers. */
  readonly first?: number;
  /** These lines stand out from the rest. */
  readonly cited?: { readonly start_line: number; readonly end_line: number };
  /** The characters from `start` up to `end` are marked. */
  readonly quote?: { readonly start: number; readonly end: number };
  /** Returns the stretches of a line that are set in other markup, such as links. They are in order, and do not overlap. */
  readonly findSpans?: (text: string, line: number) => readonly CodeSpan[];
}

/** `start` and `end` count from the start of the line. */
export interface CodeSpan {
  readonly start: number;
  readonly end: number;
  readonly wrap: (content: Content) => Html;
}

const mark = (content: Content) => html`<mark>${content}</mark>`;

/** The class that colours each of highlight.js's scopes. The others stay plain. */
const COLOURS = new Map(
  Object.entries({
    keyword: ["keyword", "meta", "name", "selector-tag", "doctag"],
    string: ["string", "regexp"],
    number: ["number", "literal", "symbol"],
    comment: ["comment"],
    title: ["title", "type", "built_in", "attr", "section"],
  }).flatMap(([colour, scopes]) => scopes.map((scope) => [scope, colour])),
);

function renderToken({ text, scope = "" }: Token): Content {
  const colour = COLOURS.get(scope);
  return colour === undefined ? text : html`<span class="${colour}">${text}</span>`;
}

/** Returns a function that renders the tokens' characters from where it last stopped, up to the index `end`. */
function makeTokenReader(tokens: readonly Token[]): (end: number) => Content[] {
  let [index, tokenStart, reached] = [0, 0, 0];
  return (end) => {
    const parts: Content[] = [];
    for (let token = tokens[index]; token && reached < end; token = tokens[index]) {
      const text = token.text.slice(reached - tokenStart, end - tokenStart);
      parts.push(renderToken({ text, scope: token.scope }));
      reached += text.length;
      if (reached === tokenStart + token.text.length) [index, tokenStart] = [index + 1, reached];
    }
    return parts;
  };
}

/** Renders a block of highlighted code. Line numbers are drawn by the style, so they are not copied with the text. */
export function renderCode(source: string, { language, first, cited, quote, findSpans }: CodeOptions = {}): Html {
  const code = source.replaceAll("\r\n", "\n");
  const readUpTo = makeTokenReader(tokenize(code, language));
  let next = 0;
  const lines = code.split(/(?<=\n)/).map((text, index) => {
    const [start, end] = [next, next + text.replace(/\n$/, "").length];
    next += text.length;
    const isQuoted = quote !== undefined && quote.start < end && quote.end > start;
    const spans = isQuoted
      ? [{ start: quote.start - start, end: Math.min(quote.end, end) - start, wrap: mark }]
      : (findSpans?.(text, (first ?? 1) + index) ?? []);
    const parts = [
      spans.map((span) => [readUpTo(start + span.start), span.wrap(readUpTo(start + span.end))]),
      readUpTo(end),
    ];
    const lineBreak = readUpTo(next);
    if (first === undefined) return [parts, lineBreak];
    const line = first + index;
    return cited && line >= cited.start_line && line <= cited.end_line
      ? html`<span data-line="${line}" class="cited">${parts}</span>${lineBreak}`
      : html`<span data-line="${line}">${parts}</span>${lineBreak}`;
  });
  return html`<pre class="code">${"\n"}${lines}</pre>`;
}

/** Renders highlighted code inside a line of other text. */
export const renderInlineCode = (code: string, language?: string): Html =>
  html`<code>${tokenize(code, language).map(renderToken)}</code>`;
