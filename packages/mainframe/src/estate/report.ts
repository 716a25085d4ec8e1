import { addTo, memoize } from "@ancalagon/graph";
import type { Link, LinkedStorage, MissingMember, ReferenceKind, SymbolDefinition, Target } from "@ancalagon/graph";
import type { Place } from "../cards.ts";
import { isSystemName } from "./system-names.ts";

/** A site is where a name stands, and the symbol that it belongs to. */
export interface Site extends Place {
  readonly from: Target;
}

export const at = ({ path, line, column }: Place, from: Target): Site => ({ path, line, column, from });

/** This is what a name leads to. */
export type Found = Omit<Link, "kind" | "from" | "name" | "line">;

export const UNRESOLVED: Found = { status: "unresolved", to: [] };
export const EXTERNAL: Found = { status: "external", to: [] };

/** One candidate is the target. Any of several may be. */
export const judge = (to: readonly Target[], otherwise = EXTERNAL): Found =>
  to.length === 0 ? otherwise : { status: to.length === 1 ? "resolved" : "possible", to };

/** A site that several jobs come to lists so many targets. */
const MOST_MERGED = 256;

function combine(earlier: Found, later: Found): Found {
  const to = [...new Set([...earlier.to, ...later.to])];
  const values = [...new Set([...(earlier.values ?? []), ...(later.values ?? [])])];
  const isSame = earlier.status === later.status && to.length === earlier.to.length && values.length <= 1;
  const isOpen =
    [earlier, later].some(({ status, is_open }) => status === "unresolved" || is_open) || to.length > MOST_MERGED;
  return {
    status: isSame ? earlier.status : to.length > 0 ? "possible" : isOpen ? "unresolved" : "external",
    to: to.slice(0, MOST_MERGED),
    ...(values.length > 0 && { values: values.slice(0, MOST_MERGED) }),
    ...(isOpen && to.length > 0 && { is_open: true }),
  };
}

/** A report gathers all that linking finds. Whatever is found again, as in a copybook of many programs, is kept once. */
export class Report {
  readonly storage = new Map<Target, LinkedStorage>();
  /** These symbols stand for something outside the folder. Each is added to the file that names it first. */
  readonly #added = new Map<SymbolDefinition, string>();
  readonly #links = new Map<string, Map<string, Link>>();
  readonly #reasons = new Map<string, Set<string>>();
  readonly #missing = new Map<string, Pick<MissingMember, "kind" | "name"> & { places: Map<string, Place> }>();
  readonly #groups = new Set<string>();
  readonly #number: (target: Target | undefined) => number;
  #room: number;

  /** It takes so many references. */
  constructor(room: number) {
    let count = 0;
    this.#room = room;
    this.#number = memoize(() => count++);
  }

  #put({ path, line, from }: Site, key: string, kind: ReferenceKind, name: string, found: Found): void {
    const links = this.#links.get(path) ?? new Map<string, Link>();
    this.#links.set(path, links);
    const whole = `${line} ${kind} ${this.#number(from)} ${name} ${key}`;
    const earlier = links.get(whole);
    if (!earlier && (this.#room -= 1 + found.to.length / 8) < 0)
      return this.addReason(path, "the folder has too many references");
    if (!earlier) links.set(whole, { kind, from, name, line, ...found });
    else if (key === "") links.set(whole, { kind, from, name, line, ...combine(earlier, found) });
  }

  add(site: Site, kind: ReferenceKind, name: string, found: Found): void {
    this.#put(
      site,
      [found.status, this.#number(found.source), ...found.to.map(this.#number)].join(" "),
      kind,
      name,
      found,
    );
  }

  /** Adds a reference, or else its targets to those that the same site already has. */
  merge(site: Site, kind: ReferenceKind, name: string, found: Found): void {
    this.#put(site, "", kind, name, found);
  }

  addReason(path: string, reason: string): void {
    this.#reasons.set(path, (this.#reasons.get(path) ?? new Set()).add(reason));
  }

  addMissing(kind: string, name: string, place: Place): void {
    const entry = this.#missing.get(`${kind} ${name}`) ?? { kind, name, places: new Map<string, Place>() };
    this.#missing.set(`${kind} ${name}`, entry);
    entry.places.set(`${place.line} ${place.path}`, place);
  }

  placeSymbol(definition: SymbolDefinition, path: string): void {
    this.#added.set(definition, path);
  }

  /** Notes an item's size, which is the largest that any program gives it, and a group that it lies in. */
  addStorage(
    item: Target,
    size: number,
    occurs: number | undefined,
    group: LinkedStorage["within"][number] | undefined,
  ): void {
    const storage = this.storage.get(item) ?? { size, ...(occurs !== undefined && { occurs }), within: [] };
    this.storage.set(item, storage);
    storage.size = Math.max(storage.size, size);
    const key = group && `${this.#number(item)} ${this.#number(group.of)} ${group.offset}`;
    if (!group || !key || this.#groups.has(key)) return;
    this.#groups.add(key);
    storage.within.push(group);
  }

  /** Returns a function that gives what was found in one file. */
  listByFile() {
    const added = new Map<string, SymbolDefinition[]>();
    for (const [definition, path] of this.#added) addTo(added, path, definition);
    return (path: string) => ({
      added: added.get(path) ?? [],
      links: [...(this.#links.get(path)?.values() ?? [])].toSorted((a, b) => a.line - b.line),
      reason: [...(this.#reasons.get(path) ?? [])].join(", and ") || undefined,
    });
  }

  listMissing(): MissingMember[] {
    const entries = [...this.#missing].toSorted(([a], [b]) => (a < b ? -1 : 1));
    return entries.map(([, { kind, name, places }]) => ({
      kind,
      name,
      is_system: isSystemName(kind, name),
      named_at: [...places.values()].map(({ path, line }) => ({ path, line })),
    }));
  }
}
