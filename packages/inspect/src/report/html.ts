import { visible } from "@ancalagon/contracts";

/** Markup, as opposed to text. Only `html` and `trusted` make any. */
export interface Html {
  readonly markup: string;
}

/** What may stand in a template. Text is escaped; `false` and `undefined` leave nothing. */
export type Content = Html | string | number | false | undefined | readonly Content[];

/** Anything but printable ASCII that starts no markup. Most text has none, and needs no more work. */
const SUSPECT = /[^\t\n -%'-;=-~]/;

function escaped(text: string): string {
  if (!SUSPECT.test(text)) return text;
  return visible(text.replaceAll("\r\n", "\n")).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

function markupOf(content: Content): string {
  if (typeof content === "string") return escaped(content);
  if (typeof content === "number") return String(content);
  if (!content) return "";
  // `join` would copy the whole text at every level of nesting.
  return "markup" in content ? content.markup : content.reduce<string>((before, part) => before + markupOf(part), "");
}

/** A stretch of a template's own text, without the source's indentation, and whether the value before it is in a tag. */
interface Part {
  readonly text: string;
  readonly isInTag: boolean;
}

const known = new WeakMap<TemplateStringsArray, readonly Part[]>();

function partsOf(template: TemplateStringsArray): readonly Part[] {
  const parts = template.map((text, index) => ({
    text: text.replaceAll(/\n +/g, "\n"),
    isInTag: /<[^>]*$/.test(template.slice(0, index).join("")),
  }));
  known.set(template, parts);
  return parts;
}

/** A template in which every value stays text, inside an element or a double-quoted attribute. */
export function html(template: TemplateStringsArray, ...values: readonly Content[]): Html {
  const markup = (known.get(template) ?? partsOf(template)).reduce((before, { text, isInTag }, index) => {
    const value = markupOf(values[index - 1]);
    return before + (isInTag ? value.replaceAll('"', "&quot;") : value) + text;
  }, "");
  return { markup };
}

/** Markup that is this package's own. */
export const trusted = (markup: string): Html => ({ markup });
