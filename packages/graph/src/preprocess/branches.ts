// No configuration is assumed, so the code of every branch of an #if is read. Most branches can stand one after another in
// a single text. Those that cannot, such as two headings for one body, are read in further passes.
import type { Directive, Token } from "./tokens.ts";

/** A branch holds the tokens from `start` up to `end`. */
export interface Branch {
  readonly group: Group;
  /** It is taken when the condition of this name has this value, and no earlier branch is. */
  readonly test?: readonly [name: string, value: boolean];
  readonly start: number;
  end: number;
  /** These are the lines of its directive and of the next one of its group. */
  readonly start_line: number;
  end_line: number;
  /** No configuration takes it, as with `#if 0`. */
  readonly isDead: boolean;
  /** It opens so many more brackets than it closes, counting the first branch of each group inside it. */
  balance: number;
}

export interface Group {
  readonly parent: Branch | undefined;
  readonly branches: Branch[];
  /** All its branches can be read in one pass. */
  isInline: boolean;
}

function readTest({ name, tokens }: Directive): Branch["test"] {
  if (name === "else") return undefined;
  const text = tokens.map((token) => token.text).join(" ");
  const [, not, macro] = /^(! )?defined (?:\( )?(\w+)(?: \))?$/.exec(text) ?? [];
  return macro ? [macro, !not] : [text, !name.endsWith("ndef")];
}

const CHANGES = new Map(Object.entries({ "(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1 }));

/** Returns the branch that each token and each directive lies in. */
export function findBranches(code: readonly Token[], directives: readonly Directive[]) {
  const ofTokens = Array.from<Branch | undefined>({ length: code.length });
  const ofDirectives = new Map<Directive, Branch | undefined>();
  const all: Branch[] = [];
  let current: Branch | undefined;
  let position = 0;

  function advance(to: number): void {
    ofTokens.fill(current, position, to);
    if (current) for (const { text } of code.slice(position, to)) current.balance += CHANGES.get(text) ?? 0;
    position = to;
  }

  function open(group: Group, directive: Directive): void {
    const test = readTest(directive);
    const isDead = Boolean(group.parent?.isDead) || test?.[0] === "0" || group.branches[0]?.test?.[0] === "1";
    const lines = { start_line: directive.line, end_line: Infinity };
    current = { group, test, start: position, end: code.length, ...lines, isDead, balance: 0 };
    group.branches.push(current);
    all.push(current);
  }

  function close(group: Group): void {
    const live = group.branches.filter(({ isDead, start, end }) => !isDead && end > start);
    const standsAlone = ({ balance, start, end }: Branch) =>
      balance === 0 &&
      (live.length === 1 ||
        (/^[;},:]$/.test(code[end - 1]?.text ?? "") && !/^(else|{)$/.test(code[start]?.text ?? "")));
    group.isInline = live.every(standsAlone);
    current = group.parent;
    if (current) current.balance += group.branches.find(({ isDead }) => !isDead)?.balance ?? 0;
  }

  for (const directive of directives) {
    advance(directive.position);
    ofDirectives.set(directive, current);
    if (directive.name.startsWith("if")) open({ parent: current, branches: [], isInline: true }, directive);
    else if (current && /^(el|endif)/.test(directive.name)) {
      [current.end, current.end_line] = [position, directive.line];
      if (directive.name === "endif") close(current.group);
      else open(current.group, directive);
    }
  }
  advance(code.length);
  return { ofTokens, ofDirectives, all };
}
