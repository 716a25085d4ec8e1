import { formatCount } from "@ancalagon/contracts";
import {
  escapeMarkdown,
  indentBlock,
  rewriteInlineMarkdown,
  rewriteMarkdown,
  writeCodeBlock,
  writeInlineCode,
  writeTable,
  type SheetValue,
} from "@ancalagon/pages";
import { formatShape, isBlank, isCodeKey } from "../answer/columns.ts";
import type { Shape } from "../answer/shape.ts";
import type { AnswerDocument } from "./document.ts";
import type { AnswerPart } from "./parts.ts";

function writeCell(value: SheetValue, isCode = false): string {
  const text = String(value ?? "");
  return isCode ? text.split(/\r?\n/).map(writeInlineCode).join("<br>") : rewriteInlineMarkdown(text);
}

function writeField(shape: Shape, isCode: boolean): string {
  if (isBlank(shape)) return "None.";
  if (shape.kind === "list")
    return shape.items.map((item) => indentBlock(writeField(item, isCode), "- ", "  ")).join("\n");
  const text = formatShape(shape);
  if (shape.kind === "value" && !isCode) return rewriteMarkdown(text);
  return shape.kind === "table" ? `${text}, in the table below` : writeCodeBlock(text);
}

function writePart(part: AnswerPart): string[] {
  if (part.kind === "field") return [`## ${escapeMarkdown(part.name)}`, writeField(part.shape, isCodeKey(part.name))];
  const { name, titles, rows, code } = part.sheet;
  const cells = rows.map((row) => row.map((value, index) => writeCell(value, code[index])));
  const table = titles.length > 0 ? [writeTable(titles.map(escapeMarkdown), cells)] : [];
  return [`## ${escapeMarkdown(name)}`, `${formatCount(rows.length, "record")}.`, ...table];
}

/** Writes an answer as GitHub's Markdown. Its only HTML is our own `<br>`, and it has no image. */
export function writeMarkdown({ title, caveats, facts, parts }: AnswerDocument): string {
  const blocks = [
    ...caveats.map((line) => `> **${escapeMarkdown(line)}**`),
    `# ${escapeMarkdown(title)}`,
    facts.map(([label, text]) => `- **${label}:** ${escapeMarkdown(text)}`).join("\n"),
    ...parts.flatMap(writePart),
  ];
  return `${blocks.join("\n\n")}\n`;
}
