import { setOf } from "@ancalagon/graph";
import { type Card, type Place } from "../cards.ts";
import { dropSequence } from "../scan.ts";

export interface Statement extends Place {
  /** This is empty if the statement has no name. */
  readonly name: string;
  readonly operation: string;
  /** These are the operands of all its cards, with no comments. Their symbols have not been replaced. */
  operands: string;
  /** The operands from each offset on stand on that card. */
  readonly parts: { readonly offset: number; readonly card: Card }[];
  /** A DD statement has these cards in the stream after it. */
  data?: Card[];
  last: Place;
}

const OPERATIONS = setOf(`
  JOB EXEC DD PROC PEND SET INCLUDE JCLLIB IF ELSE ENDIF OUTPUT CNTL ENDCNTL PRINTDEV COMMAND XMIT EXPORT SCHEDULE NOTIFY
  JOBGROUP GJOB JOBSET SJOB ENDSET AFTER BEFORE CONCURRENT ENDGROUP`);

/** A quoted text that is continued stops before this column, and goes on after that many on the next card. */
const [CONTINUATION, RESUMPTION] = [71, 15];

/** No system takes a statement nearly so long. */
const MOST_LENGTH = 65_536;

/** Returns the operands on one card, which end at a blank outside quotes, and whether a quote is open at their end. */
function cutOperands(text: string, wasQuoted: boolean): [operands: string, isQuoted: boolean] {
  let isQuoted = wasQuoted;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === "'") isQuoted = !isQuoted;
    else if (text[at] === " " && !isQuoted) return [text.slice(0, at), false];
  }
  return [text, isQuoted];
}

class Reader {
  readonly statements: Statement[] = [];
  readonly strays: Card[] = [];
  /** The next card goes on with this part of the last statement. */
  #awaited: "operands" | "quote" | "condition" | "comment" | undefined;
  /** Data in the stream ends at a card that starts with one of these. */
  #delimiters: readonly string[] = [];
  /** The system reads nothing from a null statement on, until the next job. */
  #hasEnded = false;

  read(card: Card): void {
    const [{ text }, last] = [card, this.statements.at(-1)];
    if (this.#delimiters.length > 0) {
      const end = this.#delimiters.find((delimiter) => text.startsWith(delimiter));
      if (last && end === undefined) {
        last.data?.push(card);
        last.last = card;
        return;
      }
      this.#delimiters = [];
      if (end !== "//") return;
    }
    const line = dropSequence(text);
    if (line === "//" || /^\/\/(?!\*)\S* +JOB\b/i.test(line)) this.#hasEnded = line === "//";
    if (this.#hasEnded || /^(?:\/\/\*|\/\*|$)/.test(line)) return;
    if (!line.startsWith("//")) this.#readLooseData(card);
    else if (!last || !line.startsWith("// ") || !this.#continue(last, card, line)) this.#start(card, line);
  }

  /** The system takes a step's cards that are not JCL as its SYSIN. */
  #readLooseData(card: Card): void {
    if (!["EXEC", "DD"].includes(this.statements.at(-1)?.operation ?? "")) return void this.strays.push(card);
    const { path, line, column } = card;
    this.statements.push({
      path,
      line,
      column,
      name: "SYSIN",
      operation: "DD",
      operands: "*",
      parts: [],
      data: [card],
      last: card,
    });
    this.#delimiters = ["/*", "//"];
  }

  /** Adds a card to a statement, and returns true, if it continues that. */
  #continue(statement: Statement, card: Card, line: string): boolean {
    const awaited = this.#awaited;
    const start = line.slice(2).search(/\S/) + 2;
    const isNew = awaited !== "quote" && OPERATIONS.has(line.slice(start).split(" ", 1)[0]?.toUpperCase() ?? "");
    if (awaited === undefined || isNew || statement.operands.length > MOST_LENGTH) return false;
    statement.last = card;
    if (awaited === "comment") this.#awaited = line.length > CONTINUATION ? awaited : undefined;
    else this.#addOperands(statement, card, line, awaited === "quote" ? Math.min(start, RESUMPTION) : start);
    return true;
  }

  #start(card: Card, line: string): void {
    const [head = "", name = "", word = ""] = /^\/\/(\S*) +(\S+) */.exec(line) ?? [];
    const operation = word.toUpperCase();
    this.#awaited = undefined;
    if (!OPERATIONS.has(operation)) return void this.strays.push(card);
    const { path, line: number, column } = card;
    const statement = { path, line: number, column, name, operation, operands: "", parts: [], last: card };
    this.statements.push(statement);
    this.#addOperands(statement, card, line, head.length);
  }

  #addOperands(statement: Statement, card: Card, line: string, start: number): void {
    if (statement.operation === "IF") return void (this.#awaited = /\bTHEN\b/i.test(line) ? undefined : "condition");
    const wasQuoted = this.#awaited === "quote";
    const whole = cutOperands(line.slice(start), wasQuoted);
    // A mark in column 72 may touch the operands. Off the mainframe, operands may also run on beyond it.
    const isMarked = line.length === CONTINUATION + 1 && (whole[1] || line[CONTINUATION - 1] === ",");
    const [operands, isQuoted] = isMarked ? cutOperands(line.slice(start, CONTINUATION), wasQuoted) : whole;
    statement.parts.push({ offset: statement.operands.length, card });
    statement.operands += operands;
    const isCommented = line.length > CONTINUATION ? "comment" : undefined;
    this.#awaited = isQuoted ? "quote" : operands.endsWith(",") ? "operands" : isCommented;
    if (statement.operation === "DD" && !isQuoted && !operands.endsWith(",")) this.#startData(statement);
  }

  #startData(statement: Statement): void {
    const kind = /^(\*|DATA)(?:,|$)/i.exec(statement.operands)?.[1];
    if (kind === undefined) return;
    const delimiter = /,DLM='?([^',]+)/i.exec(statement.operands)?.[1] ?? "/*";
    statement.data = [];
    this.#delimiters = kind === "*" ? [delimiter, "//"] : [delimiter];
  }
}

/** Returns a member's statements, and the cards that are not JCL. */
export function readStatements(cards: readonly Card[]): { statements: Statement[]; strays: Card[] } {
  const reader = new Reader();
  for (const card of cards) reader.read(card);
  return reader;
}
