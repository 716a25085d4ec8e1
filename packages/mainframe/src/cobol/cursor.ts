import { present } from "../cards.ts";
import { spell, withText, type Token } from "./tokens.ts";

/** A COPY statement has a period of its own, so it ends a sentence too. */
export const endsSentence = (token: Token | undefined) => !token || token.kind === "period" || token.kind === "copy";

/** A cursor reads a list of tokens from left to right. */
export class Cursor {
  readonly tokens: readonly Token[];
  at = 0;

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
  }

  peek(ahead = 0): Token | undefined {
    return this.tokens[this.at + ahead];
  }

  /** Returns a token's key. That of a COPY statement is empty, as is that of the end. */
  key(ahead = 0): string {
    const token = this.peek(ahead);
    return token && token.kind !== "copy" ? token.key : "";
  }

  take(): Token | undefined {
    return this.at < this.tokens.length ? this.tokens[this.at++] : undefined;
  }

  /** Takes the next token if it is one of `keys`, and returns whether it was. */
  accept(...keys: string[]): boolean {
    const isNext = keys.includes(this.key());
    if (isNext) this.at++;
    return isNext;
  }

  /** Takes each of `keys` that comes next, in their order. */
  skip(...keys: string[]): void {
    for (const key of keys) this.accept(key);
  }

  takeUntil(isEnd: (token: Token) => boolean): Token[] {
    const start = this.at;
    for (let token = this.peek(); token && !isEnd(token); token = this.peek()) this.at++;
    return this.tokens.slice(start, this.at);
  }

  /** Takes the tokens that stand together with no space, as one. A copybook's name such as :TAG:-ID is made of several. */
  takeName(): Token | undefined {
    const first = this.peek();
    if (!first || endsSentence(first)) return undefined;
    const parts = this.takeUntil(
      (token) => token !== first && (!token.isJoined || endsSentence(token) || token.key === ","),
    );
    return parts.length === 1 ? first : withText({ ...first, kind: "word" }, spell(parts));
  }

  /** Takes a name, and then its qualifiers. */
  takeQualified(): Token[] {
    const names = [this.takeName()];
    while (this.accept("OF", "IN")) names.push(this.takeName());
    return present(names);
  }
}
