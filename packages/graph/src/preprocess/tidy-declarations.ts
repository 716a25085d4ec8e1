import { isWord, pairBrackets, type Token } from "./tokens.ts";
import { isName, looksLikeMacro, STATEMENT_WORDS, TAG_WORDS, TYPE_WORDS } from "./words.ts";

/** The declarations of an old function's parameters are looked for in so many tokens. */
const MOST_OLD_TOKENS = 400;

/** This rewrites the macros that give a declaration or a statement a shape which the grammar does not know. */
class Tidier {
  readonly #tokens: readonly Token[];
  readonly #partners: Int32Array;
  readonly #isCpp: boolean;

  constructor(tokens: readonly Token[], isCpp: boolean) {
    this.#tokens = tokens;
    this.#partners = pairBrackets(tokens);
    this.#isCpp = isCpp;
  }

  #text(at: number): string {
    return this.#tokens[at]?.text ?? "";
  }

  /** Returns the position of a bracket's partner, and that of any other token itself. */
  #skip(at: number): number {
    return Math.max(at, this.#partners[at] ?? at);
  }

  /** Returns the end of a name, or of the list in parentheses that follows it. */
  #skipCall(at: number): number {
    return this.#text(at + 1) === "(" ? this.#skip(at + 1) : at;
  }

  #write(at: number, text: string): void {
    const token = this.#tokens[at];
    if (token) token.text = text;
  }

  #drop(first: number, last: number): void {
    for (let at = first; at <= last; at++) this.#write(at, "");
  }

  #endsLine(at: number): boolean {
    return this.#tokens[at]?.line !== this.#tokens[at + 1]?.line;
  }

  run(): void {
    for (let at = 0; at < this.#tokens.length; at++) at = this.#tidyDeclaration(at);
  }

  /** Tidies what starts at `start` outside any function. Returns where it ends, or where its members start. */
  #tidyDeclaration(start: number): number {
    const calls: number[] = [];
    let end = start;
    for (; end < this.#tokens.length && !/^[;{}=]$/.test(this.#text(end)); end = this.#skip(end) + 1) {
      if (this.#text(end) === "operator") calls.push(end);
      if (this.#text(end) === "operator") while (end < this.#tokens.length && this.#text(end + 1) !== "(") end++;
      else if (
        this.#text(end) === ":" &&
        calls.every((at) => looksLikeMacro(this.#tokens[at])) &&
        this.#isLabel(start, end)
      )
        return end;
      else if (this.#text(end + 1) === "(" && isName(this.#tokens[end])) calls.push(end);
    }
    if (this.#text(end) === "}") return this.#dropMacros(start, end);
    const own = this.#findOwnCall(start, end, calls);
    for (const at of calls) if (at < (own ?? end) && at !== start - 1) this.#tidyMacroCall(at, start, own);
    if (own !== undefined) end = this.#tidyFunction(start, own, end);
    const isBody =
      own !== undefined || end === start || this.#tokens.slice(start, end).some(({ text }) => text === "enum");
    if (this.#text(end) === "=") return this.#tidyBlock(end, this.#findSemicolon(end), true);
    return this.#text(end) === "{" && isBody
      ? this.#tidyBlock(end, this.#skip(end), own === undefined && end > start)
      : end;
  }

  /** Returns whether a colon ends `public:` or the like, and if so drops the macros before that. */
  #isLabel(start: number, colon: number): boolean {
    const at = [colon - 2, colon - 1].find(
      (one) => one >= start && /^(public|private|protected|signals|Q_SIGNALS)$/.test(this.#text(one)),
    );
    if (at === undefined) return false;
    this.#dropMacros(start, at);
    this.#write(at, "public");
    this.#drop(at + 1, colon - 1);
    return true;
  }

  /** Drops the macros that stand alone from `start` on, and returns `end`. */
  #dropMacros(start: number, end: number): number {
    for (let at = start; at < end && isName(this.#tokens[at]); at++) {
      const last = this.#skipCall(at);
      this.#drop(at, last);
      at = last;
    }
    return end;
  }

  #findSemicolon(from: number): number {
    let at = from;
    while (at < this.#tokens.length && !/^[;}]$/.test(this.#text(at))) at = this.#skip(at) + 1;
    return this.#text(at) === "}" ? at - 1 : at;
  }

  /** Returns where the name of the function that is declared stands, if one is. Any other of the `calls` is a macro. */
  #findOwnCall(start: number, end: number, calls: readonly number[]): number | undefined {
    const isHeading = (at: number) =>
      !this.#endsLine(this.#skipCall(at)) || !this.#startsDeclaration(this.#skipCall(at) + 1, end);
    const isType = (at: number) =>
      this.#text(at + 2) === "*" ||
      this.#tokens
        .slice(at, end)
        .some(
          ({ text }) =>
            TAG_WORDS.has(text) &&
            this.#text(end) === "{" &&
            at === start &&
            calls.length === 1 &&
            this.#text(end - 1) !== ")",
        );
    const candidates = calls.filter((at) => !isType(at));
    const plain = candidates.find(
      (at) => !looksLikeMacro(this.#tokens[at]) && (at > start || (isHeading(at) && !this.#wrapsType(at, calls))),
    );
    const last = candidates.findLast(
      (at) =>
        !isWord(this.#tokens[this.#skipCall(at) + 1]) ||
        this.#isOld(at) ||
        /^(const|override|noexcept|final)$/.test(this.#text(this.#skipCall(at) + 1)),
    );
    if (plain !== undefined || last === undefined) return plain;
    // In `int count GUARDED_BY(lock);` a variable is declared.
    const isAfterName =
      last - start > 1 &&
      isName(this.#tokens[last - 1]) &&
      !looksLikeMacro(this.#tokens[last - 1]) &&
      this.#text(last - 2) !== "::";
    const hasType =
      isAfterName && !/^(static|const|extern|inline|virtual|struct|enum|local)$/.test(this.#text(last - 2));
    return hasType && this.#text(end) !== "{" ? undefined : last;
  }

  /** Returns whether a call such as `PyAPI_FUNC(int)` is followed by the function that it gives a type. */
  #wrapsType(at: number, calls: readonly number[]): boolean {
    return calls.some(
      (other) =>
        other > at &&
        !looksLikeMacro(this.#tokens[other]) &&
        this.#tokens.slice(this.#skipCall(at) + 1, other).every((token) => isName(token) || token.text === "*"),
    );
  }

  #startsDeclaration(at: number, end: number): boolean {
    return at < end && isWord(this.#tokens[at]) && this.#tokens.slice(at, end).some(({ text }) => text === "(");
  }

  /** A macro that fills its lines is a declaration of its own. Any other is one more word among those around it. */
  #tidyMacroCall(at: number, start: number, own: number | undefined): void {
    const last = this.#skipCall(at);
    if (this.#text(at + 2) === "*" || this.#text(at) === "operator") return;
    const isAlone = (at === start || this.#endsLine(at - 1)) && this.#endsLine(last) && last + 1 !== own;
    this.#drop(isAlone || (!isWord(this.#tokens[last + 1]) && this.#text(last + 1) !== "*") ? at : at + 1, last);
  }

  /** Returns the position of the body's brace if a function declares its parameters in the old way. */
  #findOldBody(name: number): number | undefined {
    const close = this.#skipCall(name);
    const list = this.#tokens.slice(name + 2, close);
    if (list.length === 0 || !list.every((token, index) => (index % 2 === 0 ? isName(token) : token.text === ",")))
      return undefined;
    const ahead = this.#tokens.slice(close + 1, close + MOST_OLD_TOKENS);
    const brace = ahead.findIndex(({ text }) => /^[{}=]$/.test(text));
    const first = ahead.slice(
      0,
      ahead.findIndex(({ text }) => text === ";"),
    );
    const namesOne = first.some(({ text }) => text !== "," && list.some((parameter) => parameter.text === text));
    return isWord(ahead[0]) && namesOne && ahead[brace]?.text === "{" && ahead[brace - 1]?.text === ";"
      ? close + 1 + brace
      : undefined;
  }

  #isOld(name: number): boolean {
    return this.#findOldBody(name) !== undefined;
  }

  /** Tidies a function's heading, and returns where that ends. */
  #tidyFunction(start: number, name: number, end: number): number {
    const close = this.#skipCall(name);
    const body = this.#findOldBody(name);
    // The grammar takes an old function that returns a pointer for a prototype.
    if (body !== undefined) for (let at = start; at < name; at++) if (this.#text(at) === "*") this.#write(at, "");
    // In `PREFIX(name)(int a)` a macro makes the name.
    if (this.#text(close + 1) === "(" && close === name + 3)
      for (const at of [name, name + 1, close]) this.#write(at, "");
    for (
      let at = close + 1;
      body === undefined && at < end && !/^(:|->)$/.test(this.#text(at));
      at = this.#skip(at) + 1
    ) {
      if (isName(this.#tokens[at]) && this.#text(name) !== "operator") this.#drop(at, this.#skipCall(at));
    }
    const hasType = this.#tokens
      .slice(start, name)
      .some(({ text }) => text !== "" && !/^(static|extern|inline)$/.test(text));
    if (!hasType && !this.#isCpp && this.#text(body ?? end) === "{") this.#write(name, `int ${this.#text(name)}`);
    else if (!hasType && looksLikeMacro(this.#tokens[name]) && this.#text(end) === ";" && !this.#isCpp)
      this.#drop(name, close);
    return body ?? end;
  }

  /** Tidies a function's body or a variable's value, and returns its `end`. */
  #tidyBlock(start: number, end: number, isValue: boolean): number {
    let valueEnd = isValue ? end : start;
    for (let at = start + 1; at < end; at++) {
      const before = this.#text(at - 1);
      if (this.#text(at) === "{" && /^[=(,]$|^return$/.test(before)) valueEnd = Math.max(valueEnd, this.#skip(at));
      if (!isName(this.#tokens[at])) continue;
      if (this.#text(at + 1) === "(" && !isName(this.#tokens[at - 1]) && !TYPE_WORDS.has(before))
        this.#tidyArguments(at + 1);
      if (at > valueEnd && (/[;{}]$|^(else|:)$/.test(before) || this.#followsCondition(at))) this.#endStatement(at);
    }
    return end;
  }

  #followsCondition(at: number): boolean {
    return this.#text(at - 1) === ")" && /^(if|for|while)$/.test(this.#text((this.#partners[at - 1] ?? 0) - 1));
  }

  /** Puts a semicolon after a macro that stands for a statement, or for the head of a loop. */
  #endStatement(at: number): void {
    const last = this.#skipCall(at);
    const next = this.#tokens[last + 1];
    const isBeforeStatement = isWord(next) || /^[{}]$/.test(next?.text ?? "");
    const isMacro =
      last > at || (this.#endsLine(at) && /[A-Z]{2}/.test(this.#text(at)) && !/^[;=,[]$/.test(this.#text(at + 2)));
    const isSure = last === at && STATEMENT_WORDS.has(next?.text ?? "");
    // In `LIST(int) items;` the macro is a type.
    const isType = last > at && isName(next) && !this.#endsLine(last) && /^[;=,]$/.test(this.#text(last + 2));
    if (isBeforeStatement && (isMacro || isSure) && !isType) this.#write(last, `${this.#text(last)};`);
  }

  /** A macro may take a type or an operator for an argument, which no function can. */
  #tidyArguments(open: number): void {
    const close = this.#skip(open);
    for (let first = open + 1, at = first; at <= close && close > open + 1; at = this.#skip(at) + 1) {
      if (at < close && this.#text(at) !== ",") continue;
      const isCast = this.#isCpp && /^[({]$/.test(this.#text(first + 1));
      const isType =
        (TYPE_WORDS.has(this.#text(first)) || /^(struct|union|enum|const)$/.test(this.#text(first))) && !isCast;
      if (
        at > first &&
        (isType ||
          (/^[*=<>+&|-]$/.test(this.#text(at - 1)) && this.#text(at - 2) !== this.#text(at - 1)) ||
          this.#text(at - 1) === "*")
      ) {
        this.#drop(first, at - 1);
        this.#write(first, "0");
      }
      first = at + 1;
    }
  }
}

export function tidyDeclarations(tokens: readonly Token[], isCpp: boolean): void {
  new Tidier(tokens, isCpp).run();
}
