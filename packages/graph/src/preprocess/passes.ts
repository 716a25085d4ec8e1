import type { SymbolDefinition } from "../read/definition.ts";
import type { Site } from "../read/facts.ts";
import type { Reader } from "../read/reader.ts";
import type { Branch, Group } from "./branches.ts";

/** A file is parsed no more often than this. Branches that are still unread then are listed as not understood. */
const MOST_PASSES = 12;

/** A pass takes some branches, of which no earlier pass took the `fresh` ones. */
export interface Pass {
  readonly taken: ReadonlySet<Branch | undefined>;
  readonly fresh: ReadonlySet<Branch | undefined>;
  readonly isFirst: boolean;
}

type Assumptions = Map<string, boolean>;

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
  for (const [first] of Map.groupBy(wanted, ({ group }) => group).values()) if (first) assume(assumed, first);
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

/** Runs a further pass over a file, and takes back what it finds that an earlier pass has found. */
async function readAgain(r: Reader, read: () => Promise<void>): Promise<void> {
  const identify = ({ start_line, name, kind }: SymbolDefinition) => `${start_line} ${kind} ${name}`;
  const place = ({ line, kind, name, from }: Site) => `${line} ${kind} ${name} ${from && identify(from)}`;
  const [definitions, sites] = [r.definitions.splice(0), r.sites.splice(0)];
  const declared = r.declared.length;
  r.place = { scope: r.top };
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

/** Calls `read` for one pass after another, until every branch has been taken. */
export async function readInPasses(
  r: Reader,
  all: readonly Branch[],
  read: (pass: Pass) => Promise<void>,
): Promise<void> {
  let unread = all.filter(({ isDead, start, end }) => !isDead && end > start);
  for (let count = 0; count < MOST_PASSES; count++) {
    const taken = chooseBranches(all, unread);
    const fresh = new Set(unread.filter((branch) => taken.has(branch)));
    if (count === 0) await read({ taken, fresh, isFirst: true });
    else if (fresh.size > 0) await readAgain(r, () => read({ taken, fresh, isFirst: false }));
    else break;
    unread = unread.filter((branch) => !fresh.has(branch));
  }
  for (const { start_line, end_line } of unread) r.gaps.push({ start_line, end_line });
}
