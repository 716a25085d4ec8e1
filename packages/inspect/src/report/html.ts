/** Markup, as opposed to text. Only `html` and `trusted` make any. */
export interface Html {
  readonly markup: string;
}

/** What may stand in a template. Text is escaped; `false` and `undefined` leave nothing. */
export type Content = Html | string | number | false | undefined | readonly Content[];

/** Control characters but for tab and newline, and those that reorder text. */
// oxlint-disable-next-line no-control-regex
const UNSAFE = /\r\n|[\0-\b\v-\x1F\x7F-\x9F\u202A-\u202E\u2066-\u2069]/g;

function escaped(text: string): string {
  if (/^[\w ,./:()#-]*$/.test(text)) return text;
  const inert = text.replaceAll(UNSAFE, (found) => (found === "\r\n" ? "\n" : "\uFFFD"));
  return inert.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
}

function markupOf(content: Content): string {
  if (typeof content === "string") return escaped(content);
  if (typeof content === "number") return String(content);
  if (!content) return "";
  return "markup" in content ? content.markup : content.map(markupOf).join("");
}

/** Each template's own text, without the indentation that it has in the source. */
const flush = new WeakMap<TemplateStringsArray, readonly string[]>();

/** A template in which every value stays text, inside an element or a double-quoted attribute. */
export function html(template: TemplateStringsArray, ...values: readonly Content[]): Html {
  const parts = flush.get(template) ?? template.map((part) => part.replaceAll(/\n +/g, "\n"));
  flush.set(template, parts);
  return { markup: parts.reduce((markup, part, index) => markup + markupOf(values[index - 1]) + part) };
}

/** Markup that is this package's own. */
export const trusted = (markup: string): Html => ({ markup });
