import { visible } from "@ancalagon/contracts";

/** Markup, as opposed to text. Only `html` and `trust` make any. */
export interface Html {
  readonly markup: string;
}

/** What may stand in a template. Text is escaped; `false` and `undefined` leave nothing. */
export type Content = Html | string | number | false | undefined | readonly Content[];

/** This matches `&`, `<` and all but printable ASCII. Most text has none of them, and needs no more work. */
const SUSPECT = /[^\t\n -%'-;=-~]/;

function escapeText(text: string): string {
  if (!SUSPECT.test(text)) return text;
  return visible(text.replaceAll("\r\n", "\n")).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

function toMarkup(content: Content): string {
  if (typeof content === "string") return escapeText(content);
  if (typeof content === "number") return String(content);
  if (!content) return "";
  // `join` would copy the whole text at every level of nesting.
  return "markup" in content ? content.markup : content.reduce<string>((before, part) => before + toMarkup(part), "");
}

/** A stretch of a template's own text, without the source's indentation, and whether the value before it is in a tag. */
interface TemplatePart {
  readonly text: string;
  readonly isInTag: boolean;
}

const known = new WeakMap<TemplateStringsArray, readonly TemplatePart[]>();

function splitTemplate(template: TemplateStringsArray): readonly TemplatePart[] {
  const parts = template.map((text, index) => ({
    text: text.replaceAll(/\n +/g, "\n"),
    isInTag: /<[^>]*$/.test(template.slice(0, index).join("")),
  }));
  known.set(template, parts);
  return parts;
}

/** Fills a template so that every value stays text, inside an element or a double-quoted attribute. */
export function html(template: TemplateStringsArray, ...values: readonly Content[]): Html {
  const markup = (known.get(template) ?? splitTemplate(template)).reduce((before, { text, isInTag }, index) => {
    const value = toMarkup(values[index - 1]);
    return before + (isInTag ? value.replaceAll('"', "&quot;") : value) + text;
  }, "");
  return { markup };
}

/** Takes text as markup without escaping it. It is only for our own text, never a model's or a file's. */
export const trust = (markup: string): Html => ({ markup });
