import { Cursor } from "../cobol/cursor.ts";
import type { Token } from "../cobol/tokens.ts";
import { CLAUSES, FIGURATIVES, isNumber, RESERVED } from "../cobol/words.ts";
import type { Item } from "../records/items.ts";
import type { Scope } from "./scope.ts";

/** An operand is a name or a literal in a statement. */
export interface Operand {
  readonly token: Token;
  readonly isLiteral: boolean;
  /** A name means one of these. It has none if it is a file's, or is not declared. */
  readonly items: readonly Item[];
  /** This is the last word before it that says what operands are for, such as TO. */
  readonly clause: string;
  /** This is the key of the token before it. */
  readonly before: string;
  /** Its value is not what is used, as in LENGTH OF, a subscript, or the argument of a function. */
  readonly role: "value" | "argument" | "aside";
  /** Each is a number, or NaN if it is not a constant. */
  readonly subscripts: readonly number[];
  /** These are the start and the length of the bytes that it takes, likewise. */
  readonly part?: readonly [start: number, length: number];
}

/** Parentheses may nest so deep before what is in them counts as plain operands. */
const MOST_DEPTH = 30;

/** Takes a parenthesis and all up to its end, and returns what is between. */
export function takeParenthesised(cursor: Cursor): Token[] {
  let depth = 0;
  const inner = cursor.takeUntil(({ key }) => (depth += Number(key === "(") - Number(key === ")")) === 0);
  cursor.take();
  return inner.slice(1);
}

/** Works out a sum of numbers and of LENGTH OF items. Anything else gives NaN. */
function toConstant(tokens: readonly Token[], scope: Scope): number {
  const cursor = new Cursor(tokens);
  let sum = 0;
  do {
    const sign = cursor.key(-1) === "-" ? -1 : 1;
    const isLength = cursor.accept("LENGTH") && cursor.accept("OF");
    const key = cursor.take()?.key ?? "";
    const [item, twin] = isLength ? scope.findItems(key) : [];
    sum += sign * (isLength ? (!twin && item?.size) || NaN : isNumber(key) ? Number(key) : NaN);
  } while (cursor.accept("+", "-"));
  return cursor.peek() ? NaN : sum;
}

class OperandReader {
  readonly operands: Operand[] = [];
  readonly #scope: Scope;
  #clause = "";

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  read(tokens: readonly Token[], role: Operand["role"], depth: number): void {
    const cursor = new Cursor(tokens);
    for (let token = cursor.take(); token; token = cursor.take()) {
      const { key, kind } = token;
      const common = { token, clause: this.#clause, before: cursor.key(-2), role, items: [], subscripts: [] };
      if (kind === "string" || FIGURATIVES.has(key) || isNumber(key))
        this.operands.push({ ...common, isLiteral: true });
      else if (key === "FUNCTION") this.#readFunction(cursor, common, depth);
      else if ((key === "DFHRESP" || key === "DFHVALUE") && cursor.key() === "(") takeParenthesised(cursor);
      else if (CLAUSES.has(key)) this.#clause = depth === 0 ? key : this.#clause;
      else if (kind === "word" && (!RESERVED.has(key) || this.#scope.findItems(key).length > 0))
        this.#readName(cursor, common, depth);
    }
  }

  /** A function counts as a literal whose value is not known. */
  #readFunction(cursor: Cursor, common: Omit<Operand, "isLiteral">, depth: number): void {
    const isAside = cursor.take()?.key.endsWith("LENGTH") || common.role === "aside";
    this.operands.push({ ...common, isLiteral: true, role: common.role === "value" ? "argument" : common.role });
    if (cursor.key() === "(" && depth < MOST_DEPTH)
      this.read(takeParenthesised(cursor), isAside ? "aside" : "argument", depth + 1);
  }

  #readName(cursor: Cursor, common: Omit<Operand, "isLiteral">, depth: number): void {
    const role = common.before === "OF" && cursor.key(-3) === "LENGTH" ? "aside" : common.role;
    const qualifiers: string[] = [];
    while ((cursor.key() === "OF" || cursor.key() === "IN") && cursor.peek(1)?.kind === "word") {
      qualifiers.push(cursor.key(1));
      cursor.at += 2;
    }
    const items = this.#scope.findItems(common.token.key, qualifiers);
    // Subscripts may be followed by a range of bytes.
    const most = depth < MOST_DEPTH ? 2 : 0;
    const groups: Token[][] = [];
    while (cursor.key() === "(" && groups.length < most) groups.push(takeParenthesised(cursor));
    const findColon = (group: readonly Token[]) => group.findIndex(({ key }) => key === ":");
    const [list = [], range] = [
      groups.find((group) => findColon(group) < 0),
      groups.find((group) => findColon(group) >= 0),
    ];
    const length = range?.slice(findColon(range) + 1) ?? [];
    const evaluate = (tokens: readonly Token[]) => toConstant(tokens, this.#scope);
    const part =
      range && ([evaluate(range.slice(0, findColon(range))), length.length > 0 ? evaluate(length) : Infinity] as const);
    const subscripts = list.filter(({ key }) => key !== ",").map((token) => evaluate([token]));
    this.operands.push({ ...common, role, isLiteral: false, items, subscripts, part });
    for (const group of groups) this.read(group, "aside", depth + 1);
  }
}

/** Lists the names and literals among some tokens, in order. */
export function readOperands(tokens: readonly Token[], scope: Scope): Operand[] {
  const reader = new OperandReader(scope);
  reader.read(tokens, "value", 0);
  return reader.operands;
}

/** Returns an operand that stands for the whole of an item, which `token` names or implies. */
export function imply(items: readonly Item[], token: Token): Operand {
  return { token, isLiteral: false, items, clause: "", before: "", role: "value", subscripts: [] };
}
