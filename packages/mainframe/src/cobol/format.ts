import { CARD_LENGTH, type Card } from "../cards.ts";

/** Fixed format has a sequence area, an indicator in column 7, and code up to column 72. "wide" is the same with no right margin. */
export type Format = "fixed" | "wide" | "free";

export const INDICATOR = 6;
export const RIGHT_MARGIN = 72;

const DIRECTIVE = /(?:>> *SOURCE(?: +FORMAT)?(?: +IS)? +|\$ *SET .*?SOURCEFORMAT *["'(]+)(FREE|FIXED|VARIABLE)/i;

const NAMED: Readonly<Record<string, Format>> = { FREE: "free", FIXED: "fixed", VARIABLE: "wide" };

/** Returns the format that a line tells the compiler to go on in. */
export function findDirective(text: string): Format | undefined {
  if (!/^(?:.{6})? *(?:>>|\$ *SET)/i.test(text)) return undefined;
  return NAMED[DIRECTIVE.exec(text.slice(0, 200))?.[1]?.toUpperCase() ?? ""];
}

/** Returns 1 if a line has code where fixed format has none, and -1 if it has what only fixed format allows. */
function voteForFree(text: string): number {
  if (/^(?:\d{6}| {6}(?:[/-]|\*(?!>)))/.test(text)) return -1;
  if (/^ {0,5}(?:\*>|\d\d? +[^\s\d]|(?:COPY|MOVE|CALL|EXEC|GO|IF|ADD|SET|FD) +\S)/i.test(text)) return 1;
  return /^.{6}[^ */$dD-]|^.{5}\S[dD]\S/.test(text) ? 1 : 0;
}

/** Returns 1 if code seems to run on past column 72, and -1 if what stands there seems to be a tag. */
function voteForWide(text: string): number {
  if (text.length <= RIGHT_MARGIN || /^.{6}[*/]/.test(text)) return 0;
  const isTag = text.length === CARD_LENGTH && /^\w{5}\d{3}$/.test(text.slice(RIGHT_MARGIN));
  return isTag || text[INDICATOR] === "-" || text.slice(RIGHT_MARGIN - 2, RIGHT_MARGIN) === "  " ? -1 : 1;
}

/** Lists the formats, the likeliest first. */
export function rankFormats(cards: readonly Card[]): Format[] {
  const lines = cards.map(({ text }) => text.trimEnd());
  const wins = (vote: (text: string) => number) => lines.reduce((sum, text) => sum + vote(text), 0) > 0;
  const columned: Format[] = wins(voteForWide) ? ["wide", "fixed"] : ["fixed", "wide"];
  return wins(voteForFree) ? ["free", ...columned] : [...columned, "free"];
}
