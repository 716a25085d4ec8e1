import { visible } from "@ancalagon/contracts";
import { parseMarkdown, type MarkdownNode } from "./parse.ts";

/** Returns Markdown that shows `text` as it is, on one line of the file, so that it can stand in a cell or a heading. */
export function escapeMarkdown(text: string): string {
  return visible(text.replaceAll("\r\n", "\n"))
    .replaceAll(/[\\`*[\]|~#$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w+;)/gu, String.raw`\$&`)
    .replaceAll("<", "&lt;")
    .replaceAll("\n", "<br>");
}

/** Returns `text` as code. Readers of Markdown disagree on where code with these signs ends, so that is escaped instead. */
export function writeInlineCode(text: string): string {
  return /[`|<\n]|\]\(|^\s*$/.test(text) ? escapeMarkdown(text) : `\`${visible(text)}\``;
}

/** Returns `code` between fences that nothing in it can close. */
export function writeCodeBlock(code: string, language = ""): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = "`".repeat(longest + 1);
  const lines = visible(code.replaceAll("\r\n", "\n").replace(/\n$/, ""));
  return `${fence}${/^[\w+-]*/.exec(language)?.[0]}\n${lines}\n${fence}`;
}

/** Returns a table. Its titles and cells are Markdown already, each on one line. */
export function writeTable(titles: readonly string[], rows: readonly (readonly string[])[]): string {
  return [titles, titles.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Puts `first` before the first line of a block, and `rest` before each of the others. */
export const indentBlock = (block: string, first: string, rest = first): string =>
  first + block.replaceAll("\n", `\n${rest}`);

const INLINE_MARKS: Readonly<Record<string, string>> = { strong: "**", em: "*", s: "~~" };

function writeSpan({ type, token, children }: MarkdownNode): string {
  if (type === "text") return escapeMarkdown(token.content);
  if (type === "code_inline") return writeInlineCode(token.content);
  const mark = INLINE_MARKS[type] ?? "";
  if (type !== "link") return mark + writeInline(children) + mark;
  const address = String(token.attrGet("href")).replaceAll("(", "%28").replaceAll(")", "%29");
  return `[${writeInline(children)}](${address})`;
}

function writeInline(nodes: readonly MarkdownNode[]): string {
  const spans = nodes.map(writeSpan).filter(Boolean);
  // A "!" before a link would make it an image, and two spans of code that touch would be read as one.
  const isMisread = (span: string, next = "") => ["![", "``"].includes(span.slice(-1) + next.charAt(0));
  return spans.map((span, index) => (isMisread(span, spans[index + 1]) ? `${span} ` : span)).join("");
}

/** Keeps a line of text from being read as a list, a quote or indented code. */
const escapeLineStart = (line: string): string =>
  line.trimStart().replace(/^(\d*)(>|[-+.)](?=[\s-]|$))/, String.raw`$1\$2`);

function writeBlock({ type, token, children }: MarkdownNode): string {
  switch (type) {
    case "fence":
    case "code_block":
      return writeCodeBlock(token.content, token.info.trim());
    case "heading":
      // The document's own headings come above a model's.
      return `${"#".repeat(Math.min(6, token.markup.length + 2))} ${writeInline(children)}`;
    case "hr":
      return "***";
    case "blockquote":
      return indentBlock(writeBlocks(children), "> ");
    case "bullet_list":
    case "ordered_list":
      return children.map(writeBlock).join("\n");
    case "list_item": {
      const marker = token.info === "" ? "- " : `${token.info}. `;
      return indentBlock(writeBlocks(children), marker, " ".repeat(marker.length));
    }
    case "table": {
      const rows = children
        .flatMap((part) => part.children)
        .map((row) => row.children.map((cell) => writeInline([cell])));
      return writeTable(rows[0] ?? [], rows.slice(1));
    }
    default:
      return escapeLineStart(writeInline(children));
  }
}

const writeBlocks = (nodes: readonly MarkdownNode[]) => nodes.map(writeBlock).join("\n\n");

/** Writes a model's Markdown again from what it parsed as, so that no reader of the result finds HTML or an image in it. */
export function rewriteMarkdown(text: string): string {
  const nodes = parseMarkdown(text);
  return nodes ? writeBlocks(nodes) : writeCodeBlock(text);
}

/** As `rewriteMarkdown`, for a cell of a table, which can hold no blocks. */
export function rewriteInlineMarkdown(text: string): string {
  const rewriteLine = (line: string) => {
    const nodes = parseMarkdown(line);
    return nodes ? writeInline(nodes) : escapeMarkdown(line);
  };
  return text.split(/\r?\n/).map(rewriteLine).join("<br>");
}
