import type { Card } from "../cards.ts";
import { findDirective, INDICATOR, RIGHT_MARGIN, type Format } from "./format.ts";

/** This is the code on a card, with blanks in place of all that stands before it. */
export interface CodeLine extends Card {
  readonly isContinuation: boolean;
}

/** These tell the compiler or its listing something, and say nothing about the program. */
const DIRECTIVE = /^(?:>>|\$ ?(?:SET|IF|ELSE|END)\b|(?:EJECT|SKIP[123]|TITLE +(["']).*\1) *\.?$)/i;
const OPTIONS = /^(?:.{6})? *(?:CBL|PROCESS) /i;

/** Every branch after one of these is read, though a compiler takes only one. So the line counts as not understood. */
const CONDITIONAL = /^(?:\d{6})? *(?:>> ?|\$ ?)(?:IF|EVALUATE) /i;

/** Panvalet and Librarian have these for COPY. */
const INCLUDE = /^(?:(?:.{6})? *\+\+INCLUDE|-INC) +([\w$#@-]+)/i;

/** Free text follows each of these, up to the next header. */
const REMARK = /^(?:AUTHOR|INSTALLATION|DATE-WRITTEN|DATE-COMPILED|SECURITY|REMARKS) *\./i;
const IDENTIFICATION = /^(?:ID(?:ENTIFICATION)? +DIVISION|PROGRAM-ID|FUNCTION-ID)\b/i;
const BODY =
  /(?:^|\. +)(?:(?:ENVIRONMENT|DATA|PROCEDURE) +DIVISION|END +PROGRAM|(?:CONFIGURATION|INPUT-OUTPUT|FILE|LINKAGE|\w+-STORAGE) +SECTION *\.)/i;

/** Returns a card's indicator, and its code. */
function cutCode(text: string, format: Format): [indicator: string, code: string] {
  if (format !== "free") {
    const code = text.slice(INDICATOR + 1, format === "fixed" ? RIGHT_MARGIN : undefined);
    return [text[INDICATOR] ?? " ", " ".repeat(INDICATOR + 1) + code];
  }
  // A member that has lost its sequence area has its indicator in column 1.
  if (/^(?:[*/]|- +["'])/.test(text)) return [text.charAt(0), ` ${text.slice(1)}`];
  return [text.startsWith("      *") ? "*" : " ", text];
}

/** Returns a function that is given each line of code in turn, and says whether it is a remark of the identification division. */
function watchRemarks(): (code: string) => boolean {
  let state: "body" | "identification" | "remark" = "body";
  return (code) => {
    if (IDENTIFICATION.test(code)) state = "identification";
    if (state !== "body" && BODY.test(code)) state = "body";
    if (state === "identification" && REMARK.test(code)) state = "remark";
    return state === "remark";
  };
}

const isBetweenPrograms = (last: Card | undefined) => !last || /\bEND +PROGRAM\b/i.test(last.text);

/** Lists the lines that have code. `strays` have something in column 7 that has no meaning there. */
export function listCodeLines(cards: readonly Card[], first: Format): { lines: CodeLine[]; strays: Card[] } {
  const lines: CodeLine[] = [];
  const strays: Card[] = [];
  const isRemark = watchRemarks();
  let [format, isDebugging] = [first, false];
  for (const card of cards) {
    const named = findDirective(card.text);
    format = named ?? format;
    const [indicator, text] = cutCode(card.text, format);
    const code = text.trim();
    if (CONDITIONAL.test(card.text)) strays.push(card);
    if (named || "*/$>".includes(indicator) || (/d/i.test(indicator) && !isDebugging)) continue;
    const included = INCLUDE.exec(card.text)?.[1];
    if (included) lines.push({ ...card, text: `COPY ${included}.`, isContinuation: false });
    else if (code === "" || DIRECTIVE.test(code) || (OPTIONS.test(card.text) && isBetweenPrograms(lines.at(-1))))
      continue;
    else if (!/[ dD-]/.test(indicator)) strays.push(card);
    else if (!isRemark(code)) {
      isDebugging ||= /\bDEBUGGING +MODE\b/i.test(code);
      // A literal that is continued runs to the margin, though an editor may have dropped its last blanks.
      lines.push({
        ...card,
        text: format === "fixed" ? text.padEnd(RIGHT_MARGIN) : text,
        isContinuation: indicator === "-",
      });
    }
  }
  return { lines, strays };
}
