import { addTo, memoize } from "@ancalagon/graph";
import type { Node, Program } from "../cobol/syntax.ts";
import { layOut, listItems, nameItem, type Item } from "../records/items.ts";

/** An ambiguous name lists so many candidates. */
const MOST_CANDIDATES = 16;

/** Returns whether `qualifiers` name groups around an item, or its file, from the inside out. */
function isQualified(item: Item, qualifiers: readonly string[]): boolean {
  let next = 0;
  for (let group = item.parent; group; group = group.parent) if (nameItem(group) === qualifiers[next]) next++;
  return (
    next + Number(next < qualifiers.length && item.entry?.file?.name.toUpperCase() === qualifiers[next]) >=
    qualifiers.length
  );
}

const isGlobal = (item: Item): boolean =>
  item.parent
    ? isGlobal(item.parent)
    : (item.entry?.isGlobal ?? item.entry?.file?.heading.some(({ key }) => key === "GLOBAL") ?? false);

/** A scope has the names that one program can use. */
export class Scope {
  readonly program: Program;
  readonly records: readonly Item[];
  readonly items: readonly Item[];
  /** These are its sections and paragraphs, in order. */
  readonly labels: readonly Node[];
  readonly positions: ReadonlyMap<Node | undefined, number>;
  readonly #outer: Scope | undefined;
  readonly #items = new Map<string | undefined, Item[]>();
  readonly #labels: ReadonlyMap<string, Node[]>;
  readonly #files: ReadonlyMap<string, Node>;
  readonly #records: ReadonlyMap<Node | undefined, Item[]>;
  readonly #indexes = new Set<string>();

  /** Many items may have one name, and each be told from the others by a group or a file. */
  readonly #indexByGroup = memoize((items: readonly Item[]) => {
    const index = new Map<string | undefined, Item[]>();
    for (const item of items) {
      const names = new Set([item.entry?.file?.name.toUpperCase()]);
      for (let group = item.parent; group; group = group.parent) names.add(nameItem(group));
      for (const name of names) addTo(index, name, item);
    }
    return index;
  });

  readonly #find = memoize((key: string): readonly Item[] => {
    const [name = "", ...qualifiers] = key.split(" ");
    const named = this.#items.get(name) ?? [];
    const near =
      qualifiers[0] !== undefined && named.length > MOST_CANDIDATES
        ? this.#indexByGroup(named).get(qualifiers[0])
        : named;
    const own = (near ?? []).filter((item) => isQualified(item, qualifiers)).slice(0, MOST_CANDIDATES);
    return own.length > 0 ? own : (this.#outer?.findItems(name, qualifiers).filter(isGlobal) ?? []);
  });

  /** `outer` is the scope of the program that this one is nested in. */
  constructor(program: Program, outer: Scope | undefined) {
    const { nodes, declarations } = program;
    const byName = (node: Node) => node.name.toUpperCase();
    this.program = program;
    this.#outer = outer;
    this.records = layOut(declarations);
    this.items = this.records.flatMap(listItems);
    for (const item of this.items) addTo(this.#items, nameItem(item), item);
    this.#records = Map.groupBy(this.records, ({ entry }) => entry?.file);
    this.labels = nodes.filter(({ kind }) => kind === "paragraph" || kind === "section");
    this.#labels = Map.groupBy(this.labels, byName);
    this.positions = new Map(this.labels.map((label, index) => [label, index]));
    // A file's FD comes after its SELECT, and so takes its place.
    this.#files = new Map(
      nodes.filter(({ kind }) => kind === "select" || kind === "file").map((node) => [byName(node), node]),
    );
    for (const { tokens, occurs } of declarations) {
      const start = occurs ? tokens.findIndex(({ key }) => key === "INDEXED") : -1;
      for (const { key } of start < 0 ? [] : tokens.slice(start)) this.#indexes.add(key);
    }
  }

  findItems(name: string, qualifiers: readonly string[] = []): readonly Item[] {
    return this.#find(qualifiers.length > 0 ? [name, ...qualifiers].join(" ") : name);
  }

  findFile(name: string): Node | undefined {
    return this.#files.get(name) ?? this.#outer?.findFile(name);
  }

  listRecords(file: Node | undefined): readonly Item[] {
    return (file && (this.#records.get(file) ?? this.#outer?.listRecords(file))) ?? [];
  }

  /** Returns whether a name is that of an index, a mnemonic or a class, which have no symbols. */
  isMinor(name: string): boolean {
    return this.#indexes.has(name) || this.program.settings.has(name) || (this.#outer?.isMinor(name) ?? false);
  }

  /** A paragraph's name means the one in the section that is named, or else in the caller's own section if that has one. */
  findLabels(name: string, section: string | undefined, holder: Node | undefined): Node[] {
    const named = this.#labels.get(name) ?? [];
    if (section !== undefined) return named.filter(({ parent }) => parent?.name.toUpperCase() === section);
    const around = holder?.kind === "section" ? holder : holder?.parent;
    const near = named.length > 1 ? named.filter(({ parent }) => parent === around) : [];
    return (near.length > 0 ? near : named).slice(0, MOST_CANDIDATES);
  }
}
