import { CARD_LENGTH, splitCards } from "./cards.ts";
import { findDirective, INDICATOR, rankFormats, RIGHT_MARGIN } from "./cobol/format.ts";
import { COBOL } from "./languages.ts";
import { isCobol, isJcl } from "./recognise.ts";

const FIRST_LINES = 200;

/** Cuts off what stands past column 72 if it is a tag, and not the end of a word that ran on. */
function dropTag(line: string): string {
  const tag = line.slice(RIGHT_MARGIN).trimEnd();
  const isApart = line[RIGHT_MARGIN - 1] === " " || /\d{3}$/.test(tag);
  return isApart && /^\w{8}$/.test(tag) && line.trimEnd().length === CARD_LENGTH ? line.slice(0, RIGHT_MARGIN) : line;
}

const halveIndent = (line: string) => line.replace(/^ +/, ({ length }) => " ".repeat(length / 2));

/**
 * Returns the lines of a COBOL or JCL member without what only fills out a card: sequence numbers, tags, blanks at the end, and
 * half of the indent. Returns undefined for any other file. No word of code or of a comment is lost.
 */
export function dropPadding(path: string, lines: readonly string[]): string[] | undefined {
  const start = lines.slice(0, FIRST_LINES).join("\n");
  const isNamed = COBOL.extensions.some((extension) => path.toLowerCase().endsWith(extension));
  if (!isNamed && isJcl(start)) return lines.map((line) => (line.startsWith("//") ? dropTag(line).trimEnd() : line));
  if (!isNamed && !isCobol(start)) return undefined;
  const [format] = lines.some((line) => findDirective(line)) ? [] : rankFormats(splitCards(path, lines.join("\n")));
  return lines.map((line) => {
    if (format === undefined || format === "free" || line.includes("\t")) return halveIndent(line.trimEnd());
    const code = (format === "fixed" ? dropTag(line) : line).trimEnd();
    // Anything but a number in the sequence area may say who changed the line, or be code in the wrong column.
    return /^[\d ]*$/.test(code.slice(0, INDICATOR)) ? halveIndent(code.slice(INDICATOR)) : code;
  });
}
