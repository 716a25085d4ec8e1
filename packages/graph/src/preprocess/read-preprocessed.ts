import { shareTop } from "../read/declare.ts";
import type { SymbolDefinition } from "../read/definition.ts";
import type { Facts, Site } from "../read/facts.ts";
import { walkText } from "../read/read-tree.ts";
import { Reader, type Syntax } from "../read/reader.ts";
import { findBranches, planPasses } from "./branches.ts";
import { isConditional, readDirective } from "./directives.ts";
import { tidy } from "./tidy.ts";
import { render, tokenize, type Token } from "./tokens.ts";

export interface Dialect extends Syntax {
  readonly grammar: "c" | "cpp";
}

/** Runs a further pass over a file, and takes back what it finds that an earlier pass has found. */
async function readAgain(r: Reader, read: () => Promise<void>): Promise<void> {
  const identify = ({ start_line, name, kind }: SymbolDefinition) => `${start_line} ${kind} ${name}`;
  const place = ({ line, kind, name, from }: Site) => `${line} ${kind} ${name} ${from && identify(from)}`;
  const [definitions, sites] = [r.definitions.splice(0), r.sites.splice(0)];
  const declared = r.declared.length;
  await read();
  const known = new Map(definitions.map((definition) => [identify(definition), definition]));
  const findKnown = (definition: SymbolDefinition | undefined) =>
    definition && (known.get(identify(definition)) ?? definition);
  const places = new Set(sites.map(place));
  for (const term of r.declared.slice(declared)) term.definition = findKnown(term.definition);
  const newDefinitions = r.definitions.splice(0).filter((definition) => !known.has(identify(definition)));
  const newSites = r.sites.splice(0).filter((site) => !places.has(place(site)));
  for (const definition of [...definitions, ...newDefinitions]) r.definitions.push(definition);
  for (const site of [...sites, ...newSites.map((one) => ({ ...one, from: findKnown(one.from) }))]) r.sites.push(site);
}

/** Records a use of each name that tidying dropped, which is most often a macro. */
function useDropped(r: Reader, dropped: readonly Token[], calls: ReadonlySet<number>): void {
  const holders = Array.from<SymbolDefinition | undefined>({ length: r.source.lineCount + 2 });
  for (const one of r.definitions) if (one.kind === "function") holders.fill(one, one.start_line, one.end_line + 1);
  for (const token of dropped) {
    const kind = calls.has(token.start) && !token.text.startsWith("_") ? "call" : "use";
    r.within({ holder: holders[token.line] }, () => r.refer(kind, r.lookUp(token.text), token));
  }
}

/** Reads C or C++ as it is written, with every branch of every #if, and with no macro expanded. */
export async function readPreprocessed(text: string, chooseDialect: (code: Token[]) => Dialect): Promise<Facts> {
  const { code, directives } = tokenize(text);
  const dialect = chooseDialect(code);
  const r = new Reader(text, dialect);
  shareTop(r);
  const branches = findBranches(code, directives);
  const { passes, unread } = planPasses(code, branches);
  const allDropped = new Set<Token>();
  for (const [index, pass] of passes.entries()) {
    const { tokens, dropped } = tidy(pass, dialect.grammar === "cpp");
    for (const token of dropped) allDropped.add(token);
    const read = () => walkText(r, render(tokens), dialect.grammar);
    await (index === 0 ? read() : readAgain(r, read));
  }
  const calls = new Set(
    code.flatMap((token, index) => (allDropped.has(token) && code[index + 1]?.text === "(" ? token.start : [])),
  );
  useDropped(r, [...allDropped], calls);
  const steps = directives
    .filter((directive) => isConditional(directive) || !branches.ofDirectives.get(directive)?.isDead)
    .flatMap((directive) => readDirective(r, directive) ?? []);
  for (const { start, end } of unread)
    r.gaps.push({ start_line: code[start]?.line ?? 1, end_line: code[end - 1]?.line ?? 1 });
  return { ...r.finish(), steps };
}
