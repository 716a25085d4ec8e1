/** A token is a word, a number, a string or a mark of C or C++. Its line and column count from 1. */
export interface Token {
  /** Tidying changes this, and empties it to drop the token. */
  text: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly column: number;
}

/** A directive is a line that starts with "#". It stands before the token of code at `position`. */
export interface Directive {
  readonly name: string;
  readonly start: number;
  readonly line: number;
  /** These follow its name. */
  readonly tokens: Token[];
  readonly position: number;
}

const PIECES = [
  String.raw`\/\*[^]*?(?:\*\/|(?![^]))`,
  String.raw`\/\/(?:\\\n|.)*`,
  String.raw`\\\n|\n`,
  String.raw`(?:u8|[uUL])?R"(\w{0,16})\([^]*?(?:\)\1"|(?![^]))`,
  String.raw`(?:u8|[uUL])?(?:"(?:[^"\\\n]+|\\[^])*"?|'(?:[^'\\\n]+|\\[^])*'?)`,
  // IDA writes the names that a compiler made up like this.
  "`[^'\\n]{0,200}'",
  String.raw`\.?\d(?:[eEpP][+-]|'\w|[\w.])*`,
  String.raw`[\p{L}_$][\p{L}\p{N}_$]*`,
  String.raw`::|->|##|&&|\S`,
];
const TOKEN = new RegExp(PIECES.join("|"), "gu");

export const isWord = (token: Token | undefined) => token !== undefined && /^[\p{L}_$][^"']*$/u.test(token.text);

/** Splits a text into its code and its directives, and drops its comments. */
export function tokenize(text: string): { code: Token[]; directives: Directive[] } {
  const code: Token[] = [];
  const lines: Token[][] = [];
  const positions: number[] = [];
  let [line, lineStart, isAtStart, into] = [1, 0, true, code];
  for (const { 0: piece, index: start } of text.matchAll(TOKEN)) {
    if (piece === "\n") [isAtStart, into] = [true, code];
    else if (!/^(\/[*/]|\\\n)/.test(piece)) {
      if (isAtStart && piece === "#") {
        lines.push((into = []));
        positions.push(code.length);
      }
      into.push({ text: piece, start, end: start + piece.length, line, column: start - lineStart + 1 });
      isAtStart = false;
    }
    for (let at = piece.indexOf("\n"); at !== -1; at = piece.indexOf("\n", at + 1))
      [line, lineStart] = [line + 1, start + at + 1];
  }
  const directives = lines.flatMap(([mark, name, ...tokens], index) =>
    mark && name
      ? { name: name.text, start: mark.start, line: mark.line, tokens, position: positions[index] ?? 0 }
      : [],
  );
  return { code, directives };
}

/** Writes tokens out again, each on its own line and, where there is room, in its own column. */
export function render(tokens: readonly Token[]): string {
  const pieces: string[] = [];
  let [line, column, end] = [1, 1, 0];
  for (const token of tokens) {
    if (token.text === "") continue;
    if (token.line > line) {
      pieces.push("\n".repeat(token.line - line));
      [line, column] = [token.line, 1];
    }
    const space = Math.max(token.column - column, column > 1 && token.start !== end ? 1 : 0);
    // Only a string can hold a line ending, and what it holds does not matter.
    const text = token.text.includes("\n") ? '""' : token.text;
    pieces.push(" ".repeat(space), text);
    [column, end] = [column + space + text.length, token.end];
  }
  return `${pieces.join("")}\n`;
}

/** Returns, by the position of each bracket, that of its partner. One with no partner has its own. */
export function pairBrackets(tokens: readonly Token[]): Int32Array {
  const partners = new Int32Array(tokens.length).map((_, index) => index);
  const open: number[][] = [[], [], []];
  tokens.forEach(({ text }, index) => {
    const at = text.length === 1 ? "([{)]}".indexOf(text) : -1;
    if (at === -1) return;
    const partner = at < 3 ? void open[at]?.push(index) : open[at - 3]?.pop();
    if (partner !== undefined) [partners[index], partners[partner]] = [partner, index];
  });
  return partners;
}
