import type { LineRules } from "../read/line-rules.ts";

const WORD = String.raw`[\w$#@:-]`;
const NAME = `(?<name>${WORD}+)`;
const except = (words: string) => `(?!(?:${words.replaceAll(" ", "|")})(?!${WORD}))`;

/** Area A is columns 8 to 11. This matches column 7, and then a start within it. */
const AREA_A = "^[ D] {0,3}";

const SCOPE_END =
  "END-(?:IF|EXEC|EVALUATE|PERFORM|READ|WRITE|REWRITE|DELETE|START|CALL|STRING|UNSTRING|SEARCH|COMPUTE)";

/** These words can stand alone before a period, and are no paragraph of the program's own. */
const NO_PARAGRAPH = except(
  "PROGRAM-ID AUTHOR INSTALLATION DATE-WRITTEN DATE-COMPILED SECURITY REMARKS EXIT GOBACK CONTINUE " + SCOPE_END,
);

/** These words follow a number when a statement or a clause has run on to a new line, or when an item has no name. */
const NO_ITEM = except(
  "FILLER PIC PICTURE REDEFINES OCCURS VALUE USAGE TIMES TO THRU THROUGH AND OR GIVING FROM BY INTO UNTIL " +
    `RECORDS CHARACTERS LINES DEPENDING ${SCOPE_END}`,
);

const item = (level: string) => String.raw`^ +${level} +${NO_ITEM}(?=${WORD}*[A-Z])${NAME}`;

/** These rules are for fixed-format COBOL and its copybooks. */
export const COBOL: LineRules = {
  name: "cobol",
  extensions: [".cbl", ".cob", ".cobol", ".cpy", ".copy"],
  columns: [7, 72],
  comment: String.raw`^[*/-]|^ *\*>`,
  ignore_case: true,
  symbols: [
    { kind: "program", level: 1, pattern: String.raw`^ +PROGRAM-ID\s*\.?\s*["']?${NAME}` },
    { kind: "division", level: 2, pattern: String.raw`^ +(?<name>ENVIRONMENT|DATA|PROCEDURE) +DIVISION\b` },
    { kind: "section", level: 3, pattern: String.raw`^ +${except("EXIT")}${NAME} +SECTION(?: +\d+)? *\.` },
    { kind: "paragraph", level: 4, pattern: String.raw`${AREA_A}${NO_PARAGRAPH}${NAME} *\.(?!\S)` },
    { kind: "file", level: 4, pattern: `^ +[FS]D +${NAME}` },
    { kind: "select", level: 5, pattern: `${AREA_A} *SELECT +(?:OPTIONAL +)?${NAME}(?=\\s+ASSIGN)` },
    { kind: "data", level: 4, pattern: item(String.raw`(?<level>0?[1-9]|[1-4]\d)`) },
    { kind: "data", level: 5, pattern: item("(?:66|77|78)") },
    { kind: "filler", level: 4, pattern: String.raw`^ +(?<level>0?[1-9]|[1-4]\d) +(?<name>FILLER)(?!${WORD})` },
    { kind: "condition", level: 88, pattern: item("88") },
  ],
};
