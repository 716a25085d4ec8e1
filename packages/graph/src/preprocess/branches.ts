// No configuration is assumed, so the code of every branch of an #if is read. Most branches can stand one after another in
// a single text. Those that cannot, such as two headings for one body, are read in further passes.
import type { Directive, Token } from "./tokens.ts";

/** A file is parsed no more often than this. Branches that are still unread then are listed as not understood. */
const MOST_PASSES = 12;

/** A branch holds the tokens from `start` up to `end`. */
export interface Branch {
  readonly group: Group;
  /** It is taken when the condition of this name has this value, and no earlier branch is. */
  readonly test?: readonly [name: string, value: boolean];
  readonly start: number;
  end: number;
  /** No configuration takes it, as with `#if 0`. */
  readonly isDead: boolean;
  /** It opens so many more brackets than it closes, counting the first branch of each group inside it. */
  balance: number;
}

interface Group {
  readonly parent: Branch | undefined;
  readonly branches: Branch[];
  /** All its branches can be read in one pass. */
  isInline: boolean;
}

type Assumptions = Map<string, boolean>;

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
    for (; current && position < to; position++) current.balance += CHANGES.get(code[position]?.text ?? "") ?? 0;
    position = to;
  }

  function open(group: Group, directive: Directive): void {
    const test = readTest(directive);
    const isDead =
      Boolean(group.parent?.isDead) || test?.[0] === "0" || group.branches.some((earlier) => earlier.test?.[0] === "1");
    current = { group, test, start: position, end: code.length, isDead, balance: 0 };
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
      current.end = position;
      if (directive.name === "endif") close(current.group);
      else open(current.group, directive);
    }
  }
  advance(code.length);
  return { ofTokens, ofDirectives, all };
}

/** Adds what must hold for a branch to be taken, unless that contradicts what is assumed already. */
function assume(assumed: Assumptions, branch: Branch): void {
  const needs: Assumptions = new Map();
  for (let at: Branch | undefined = branch; at; at = at.group.parent) {
    for (const one of at.group.isInline ? [] : at.group.branches) {
      if (one.test) needs.set(one.test[0], one.test[1] === (one === at));
      if (one === at) break;
    }
  }
  if ([...needs].every(([name, value]) => (assumed.get(name) ?? value) === value))
    for (const [name, value] of needs) assumed.set(name, value);
}

/** Returns the branches that one pass takes, among which are as many of `wanted` as can be. */
function chooseBranches(all: readonly Branch[], wanted: readonly Branch[]): Set<Branch> {
  const assumed: Assumptions = new Map();
  for (const branch of wanted) assume(assumed, branch);
  const taken = new Set<Branch>();
  const decided = new Set<Group>();
  for (const branch of all) {
    const { group, test, isDead } = branch;
    if (isDead || decided.has(group) || (group.parent && !taken.has(group.parent))) continue;
    if (!group.isInline && test && (assumed.get(test[0]) ?? test[1]) !== test[1]) continue;
    taken.add(branch);
    if (!group.isInline) decided.add(group);
    if (!group.isInline && test) assumed.set(...test);
  }
  return taken;
}

/** Returns whether only plain declarations stand between a semicolon and a body. */
function isBeforeOldBody(tokens: readonly Token[], at: number): boolean {
  const ahead = tokens.slice(at, at + 100);
  const index = ahead.findIndex(({ text }) => /^[{(=}]$/.test(text));
  return ahead[index]?.text === "{" && ahead[index - 1]?.text === ";";
}

/** Returns the declarations that have a new token, inside the namespaces that hold them. */
function keepNew(tokens: readonly Token[], isNew: (token: Token) => boolean): Token[] {
  const kept: Token[][] = [];
  let [start, depth, endsAtBrace] = [0, 0, false];
  for (const [index, { text }] of tokens.entries()) {
    const head = depth === 0 && text === "{" ? tokens.slice(start, index).map((token) => token.text) : [];
    const isNamespace = head.includes("namespace") || head.at(-1)?.startsWith('"') || (depth === 0 && text === "}");
    if (head.length > 0) endsAtBrace = head.includes(")") && !head.includes("=");
    if (!isNamespace) depth += Number(text === "{") - Number(text === "}");
    // Old C declares its parameters between a function's heading and its body.
    const isOldParameter = depth === 0 && text === ";" && isBeforeOldBody(tokens, index);
    if (!isNamespace && (depth > 0 || isOldParameter || (text !== ";" && !(text === "}" && endsAtBrace)))) continue;
    const declaration = tokens.slice(start, index + 1);
    if (isNamespace || declaration.some(isNew)) kept.push(declaration);
    start = index + 1;
  }
  return [...kept, tokens.slice(start)].flat();
}

/** Returns the tokens of each pass, and the branches that none of them has. */
export function planPasses(code: readonly Token[], { ofTokens, all }: ReturnType<typeof findBranches>) {
  const passes: Token[][] = [];
  let unread = all.filter(({ isDead, start, end }) => !isDead && end > start);
  do {
    const taken = chooseBranches(all, unread);
    const fresh = new Set(unread.filter((branch) => taken.has(branch)));
    if (passes.length > 0 && fresh.size === 0) break;
    const isIn = (branches: ReadonlySet<Branch | undefined>, index: number) => branches.has(ofTokens[index]);
    const tokens = code.filter((_, index) => !ofTokens[index] || isIn(taken, index));
    const news = new Set(passes.length > 0 ? code.filter((_, index) => isIn(fresh, index)) : []);
    passes.push(passes.length > 0 ? keepNew(tokens, (token) => news.has(token)) : tokens);
    unread = unread.filter((branch) => !fresh.has(branch));
  } while (unread.length > 0 && passes.length < MOST_PASSES);
  return { passes, unread };
}
