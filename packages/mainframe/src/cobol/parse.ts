import { setOf } from "@ancalagon/graph";
import { Cursor, endsSentence } from "./cursor.ts";
import { findLevel, readEntry } from "./entry.ts";
import type { Node, Program, Syntax } from "./syntax.ts";
import { unquote, type Token } from "./tokens.ts";
import { CLAUSES, SCOPE_ENDS, VERBS } from "./words.ts";

/** This names the statements that stand before the first label. No paragraph can have such a name. */
export const MAIN_LINE = "(main line)";

const RANKS = { program: 1, division: 2, section: 3, paragraph: 4, file: 4, select: 4, item: 5, condition: 60 };

/** Programs may nest so deep. One that is deeper counts as the next beside its parent. */
const MOST_NESTING = 20;

/** Area A ends here. */
const MOST_LABEL_INDENT = 10;

const DIVISIONS = setOf("ID IDENTIFICATION ENVIRONMENT DATA PROCEDURE");
const FILE_HEADERS = setOf("FD SD RD CD");
const SETTINGS = setOf("SOURCE-COMPUTER OBJECT-COMPUTER SPECIAL-NAMES REPOSITORY FILE-CONTROL I-O-CONTROL");

/** Such a section has entries with clauses of their own, which are not read. */
const UNREAD_SECTIONS = setOf("SCREEN REPORT COMMUNICATION");

const startsStatement = (key: string) => VERBS.has(key) || SCOPE_ENDS.has(key);

/** This reads sentence by sentence, and knows each by its first words, so that any part of a program can stand alone. */
class Parser {
  readonly #cursor: Cursor;
  readonly #outside: Program = { declarations: [], statements: [], nodes: [], settings: new Set() };
  readonly #syntax: Syntax = { programs: [this.#outside], nodes: [], copies: [], gaps: [] };
  /** These programs have an END PROGRAM, so others may nest in them. */
  readonly #ended = new Set<string>();
  #program = this.#outside;
  #open: Node[] = [];
  #division = "";
  #section = "";

  constructor(tokens: readonly Token[]) {
    this.#cursor = new Cursor(tokens);
    tokens.forEach((token, at) => {
      if (tokens[at - 2]?.key === "END" && tokens[at - 1]?.key === "PROGRAM")
        this.#ended.add(unquote(token)?.toUpperCase() ?? "");
    });
  }

  parse(): Syntax {
    for (let token = this.#cursor.peek(); token; token = this.#cursor.peek()) {
      if (token.kind === "copy") this.#readCopy(token);
      else if (token.kind === "period") this.#cursor.take();
      else if (!this.#readHeader(token) && !this.#readDeclaration(token)) this.#readProcedure(token);
      const last = this.#cursor.peek(-1);
      // A COPY after an item belongs to that item only if it is a group, which the copybook fills.
      const isFilled = token.kind !== "copy" || this.#program.declarations.at(-1)?.picture === undefined;
      for (const node of this.#open) if (last && (isFilled || node.rank < RANKS.item)) node.last = last;
    }
    return this.#syntax;
  }

  /** Closes the nodes of a rank or a higher one, as far as the innermost program. */
  #close(rank: number): void {
    while ((this.#open.at(-1)?.rank ?? 0) >= rank && this.#open.at(-1) !== this.#program.node) this.#open.pop();
  }

  #addNode(kind: string, name: string, heading: readonly [Token, ...Token[]], rank: number): Node {
    this.#close(rank);
    const [first] = heading;
    const node = { kind, name, rank, parent: this.#open.at(-1), first, last: heading.at(-1) ?? first, heading };
    this.#syntax.nodes.push(node);
    this.#open.push(node);
    if (rank === RANKS.section || rank === RANKS.paragraph) this.#program.nodes.push(node);
    return node;
  }

  #findHolder(): Node | undefined {
    const inner = this.#open.findLast(({ kind }) => kind === "paragraph" || kind === "section" || kind === "program");
    return inner?.kind === "section" && this.#section !== "" ? this.#program.node : inner;
  }

  /** Takes the rest of a sentence, and returns all of it. */
  #finish(start: number, first: Token): [Token, ...Token[]] {
    this.#cursor.takeUntil(endsSentence);
    this.#cursor.accept(".");
    return [first, ...this.#cursor.tokens.slice(start + 1, this.#cursor.at)];
  }

  #readCopy(token: Token): void {
    this.#cursor.take();
    this.#syntax.copies.push({ token, holder: this.#findHolder() });
    const last = this.#program.declarations.at(-1);
    if (last && (this.#open.at(-1)?.rank ?? 0) >= RANKS.item) last.hole ??= token;
  }

  #endProgram(): void {
    this.#close(0);
    this.#open.pop();
    this.#program = this.#program.parent ?? this.#outside;
    this.#division = this.#section = "";
  }

  #leaveForNextProgram(): void {
    const { node } = this.#program;
    const holdsOthers = node && this.#ended.has(node.name.toUpperCase()) && this.#open.length < MOST_NESTING;
    if (holdsOthers) this.#close(RANKS.division);
    else this.#endProgram();
  }

  #startProgram(first: Token): void {
    const cursor = this.#cursor;
    const start = cursor.at++;
    cursor.accept(".");
    const name = cursor.takeName();
    const heading =
      cursor.peek()?.indent === undefined
        ? this.#finish(start, first)
        : ([first, ...cursor.tokens.slice(start + 1, cursor.at)] as const);
    this.#leaveForNextProgram();
    const parent = this.#program.node && this.#program;
    const node = this.#addNode("program", (name && unquote(name)) ?? "", heading, RANKS.program);
    this.#program = { node, parent, declarations: [], statements: [], nodes: [], settings: new Set() };
    this.#syntax.programs.push(this.#program);
    this.#division = this.#section = "";
  }

  #startDivision(first: Token): void {
    const heading = this.#finish(this.#cursor.at, first);
    [this.#division, this.#section] = [first.key, ""];
    if (first.key.startsWith("ID")) return this.#leaveForNextProgram();
    this.#addNode("division", first.text, heading, RANKS.division);
    if (first.key === "PROCEDURE") this.#program.statements.push({ tokens: heading, holder: this.#program.node });
  }

  /** Reads the start or the end of a program, a division or a section, if one is next. */
  #readHeader(first: Token): boolean {
    const cursor = this.#cursor;
    const [start, { key }, next] = [cursor.at, first, cursor.key(1)];
    if (key === "PROGRAM-ID" || key === "FUNCTION-ID") this.#startProgram(first);
    else if (next === "DIVISION" && DIVISIONS.has(key)) this.#startDivision(first);
    else if (key === "END" && (next === "PROGRAM" || next === "FUNCTION")) {
      const last = this.#finish(start, first).at(-1) ?? first;
      if (this.#program.node) this.#program.node.last = last;
      this.#endProgram();
    } else if (key === "DECLARATIVES" || (key === "END" && next === "DECLARATIVES")) {
      this.#finish(start, first);
      this.#close(RANKS.section);
    } else return this.#readSection(first);
    return true;
  }

  #readSection(first: Token): boolean {
    const cursor = this.#cursor;
    const start = cursor.at;
    const name = startsStatement(first.key) ? undefined : cursor.takeName();
    if (!name || cursor.key() !== "SECTION") return ((cursor.at = start), false);
    this.#addNode("section", name.text, this.#finish(start, first), RANKS.section);
    const holdsData =
      this.#division !== "PROCEDURE" && (this.#division !== "" || /^(?:WORKING-|LOCAL-|LINKAGE$|FILE$)/.test(name.key));
    this.#section = holdsData ? name.key : "";
    return true;
  }

  /** Reads an entry of the environment or the data division, if one is next. */
  #readDeclaration(first: Token): boolean {
    const cursor = this.#cursor;
    const start = cursor.at;
    const level = findLevel(first);
    const isLabel = endsSentence(cursor.peek(1)) && this.#open.at(-1)?.kind === "paragraph";
    if (this.#division === "PROCEDURE" || isLabel) return false;
    if (SETTINGS.has(first.key) && this.#division === "") this.#division = "ENVIRONMENT";
    if (FILE_HEADERS.has(first.key) || first.key === "SELECT") {
      cursor.take();
      cursor.skip("OPTIONAL");
      const [name, kind] = [cursor.takeName()?.text ?? "", first.key === "SELECT" ? "select" : "file"] as const;
      this.#addNode(kind, name, this.#finish(start, first), RANKS[kind]);
    } else if (this.#division === "ENVIRONMENT" || UNREAD_SECTIONS.has(this.#section)) {
      if (this.#open.at(-1)?.kind === "select") this.#open.pop();
      if (SETTINGS.has(first.key)) cursor.take();
      else for (const { key } of this.#finish(start, first)) this.#program.settings.add(key);
    } else if (level === undefined) return false;
    else this.#readItem(first, level);
    return true;
  }

  #readItem(first: Token, level: number): void {
    const entry = readEntry(this.#cursor, level);
    const kind = level === 88 ? "condition" : entry.name ? "data" : "filler";
    const rank = level === 88 ? RANKS.condition : RANKS.item + (level < 50 ? level - 1 : 0);
    const node = this.#addNode(kind, entry.name?.text ?? "FILLER", [first, ...entry.tokens.slice(1)], rank);
    const file = this.#open.findLast((one) => one.kind === "file");
    this.#program.declarations.push(Object.assign(entry, { node, file, isLinked: this.#section === "LINKAGE" }));
    if (entry.fault) this.#syntax.gaps.push(entry.tokens);
  }

  /** Reads a label or a sentence. Of all statements, only those of SQL may stand among data. */
  #readProcedure(first: Token): void {
    const cursor = this.#cursor;
    const start = cursor.at;
    const isAmongData =
      this.#division === "" ? (this.#open.at(-1)?.rank ?? 0) >= RANKS.item : this.#division !== "PROCEDURE";
    if (first.key === "EXEC" && (isAmongData || cursor.key(2) === "DECLARE" || cursor.key(2) === "BEGIN")) {
      this.#close(this.#division === "PROCEDURE" ? RANKS.item : RANKS.condition);
      return this.#readStatement(first);
    }
    if (this.#division === "" || this.#division === "PROCEDURE") {
      if (startsStatement(first.key) || first.key === "NEXT") return this.#readSentence(first);
      const name = cursor.takeName();
      if (name?.kind === "word" && cursor.accept(".")) {
        return void this.#addNode(
          "paragraph",
          name.text,
          [first, ...cursor.tokens.slice(start + 1, cursor.at)],
          RANKS.paragraph,
        );
      }
    }
    // What follows an unknown word is still searched for statements and entries.
    cursor.at = start + 1;
    const isKnown = (token: Token) =>
      isAmongData ? token.indent !== undefined && findLevel(token) !== undefined : VERBS.has(token.key);
    this.#syntax.gaps.push([
      first,
      ...cursor.takeUntil((token) => endsSentence(token) || isKnown(token) || this.#isHeaderNext(first)),
    ]);
  }

  /** Returns whether a label or a header is next, though the sentence that `verb` is in has had no period. */
  #isHeaderNext(verb: Token): boolean {
    const cursor = this.#cursor;
    const { indent = Infinity, key = "" } = cursor.peek() ?? {};
    if (indent === Infinity || startsStatement(key)) return false;
    if (["DIVISION", "SECTION"].includes(cursor.key(1)) || (key === "END" && cursor.key(1) === "PROGRAM")) return true;
    const before = cursor.key(-1);
    const awaitsOperand =
      CLAUSES.has(before) || /^(?:OF|IN|PERFORM|GO|CALL|DISPLAY|CLOSE|READ|WRITE|[-+*/])$/.test(before);
    const isOutdented = indent <= MOST_LABEL_INDENT && indent < (verb.indent ?? 0);
    return isOutdented && cursor.peek()?.kind === "word" && cursor.peek(1)?.kind === "period" && !awaitsOperand;
  }

  #readSentence(first: Token): void {
    const cursor = this.#cursor;
    this.#close(RANKS.item);
    const holder = this.#findHolder();
    if (!holder || holder.kind === "program") this.#addNode("paragraph", MAIN_LINE, [first], RANKS.paragraph);
    let verb = first;
    for (let token = cursor.peek(); token && !endsSentence(token) && !this.#isHeaderNext(verb); token = cursor.peek()) {
      if (token.indent !== undefined) verb = token;
      this.#readStatement(token, verb);
    }
  }

  /** `leader` is the last verb that started a line. */
  #readStatement(first: Token, leader = first): void {
    const cursor = this.#cursor;
    cursor.take();
    const isEnd =
      first.key === "EXEC"
        ? ({ key }: Token) => key === "END-EXEC" || key === "EXEC"
        : (token: Token) =>
            endsSentence(token) ||
            (startsStatement(token.key) && !(token.key === "ENTRY" && cursor.key(-1) === "TO")) ||
            this.#isHeaderNext(leader);
    const tokens = [first, ...cursor.takeUntil(isEnd)];
    if (first.key === "EXEC" && !cursor.accept("END-EXEC")) this.#syntax.gaps.push(tokens);
    else this.#program.statements.push({ tokens, holder: this.#findHolder() });
  }
}

/** Finds the structure of a program, or of any part of one. */
export const parse = (tokens: readonly Token[]): Syntax => new Parser(tokens).parse();
