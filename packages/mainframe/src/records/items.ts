import type { Declaration } from "../cobol/syntax.ts";
import type { FieldType } from "./field.ts";
import { describeStorage, type Clauses, type Evaluate } from "./picture.ts";

/** An item is a declaration with its place in storage. */
export interface Item {
  /** The record around a copybook that starts below level 01 has none. */
  readonly entry: Declaration | undefined;
  readonly parent: Item | undefined;
  readonly children: Item[];
  /** These are its conditions, and for a record its RENAMES items, which take no room of their own. */
  readonly aliases: Item[];
  /** This is the first of the records that have the same storage as its own. */
  base?: Item;
  redefined?: Item;
  /** This counts from the start of its record, for the first occurrence of each table. */
  offset: number;
  /** It has `size` bytes, each of so many `times`. */
  size: number;
  times: number;
  /** A table that depends on a counter occurs no fewer times. */
  least?: number;
  type: FieldType;
  /** This says why its size is not sure. */
  fault?: string;
}

export const nameItem = ({ entry }: Item) => entry?.name?.key;

export const findBase = (item: Item): Item => (item.parent ? findBase(item.parent) : (item.base ?? item));

/** Lists an item and all below it, in order. */
export const listItems = (item: Item): Item[] => [item, ...[...item.children, ...item.aliases].flatMap(listItems)];

function makeItem(entry: Declaration | undefined, parent?: Item): Item {
  return {
    entry,
    parent,
    children: [],
    aliases: [],
    offset: 0,
    size: 0,
    times: 1,
    type: { type: "group" },
    fault: entry?.fault,
  };
}

function buildTrees(declarations: readonly Declaration[]): Item[] {
  const records: Item[] = [];
  let open: Item[] = [];
  for (const entry of declarations) {
    const { level } = entry;
    const owner = level === 88 ? open.at(-1) : open[0];
    if (level === 88 || level === 66) owner?.aliases.push(makeItem(entry, owner));
    else if (level === 78) records.push(makeItem(entry));
    else {
      const isRecord = level === 1 || level === 77;
      open = isRecord ? [] : open.filter((item) => (item.entry?.level ?? 1) < level);
      if (!isRecord && open.length === 0) records.push((open[0] = makeItem(undefined)));
      const item = makeItem(entry, open.at(-1));
      (item.parent?.children ?? records).push(item);
      open.push(item);
    }
  }
  return records;
}

/** A group passes these on to all below it. */
interface Inherited extends Pick<Clauses, "usage" | "sign"> {
  readonly isAligned?: boolean;
}

const alignUp = (offset: number, boundary: number) => Math.ceil(offset / boundary) * boundary;

class Layout {
  readonly #evaluate: Evaluate;

  constructor(declarations: readonly Declaration[]) {
    const constants = new Map(
      declarations.filter(({ level }) => level === 78).map(({ name, values }) => [name?.key, values]),
    );
    this.#evaluate = (count) => {
      const [value, ...rest] = constants.get(count) ?? [];
      const text = rest.length === 0 ? (value?.key ?? count) : "";
      return /^\+?\d+$/.test(text) ? Number(text) : NaN;
    };
  }

  #count(item: Item): void {
    const { occurs, dependsOn } = item.entry ?? {};
    if (!occurs) return;
    const most = this.#evaluate(occurs.most);
    if (Number.isNaN(most)) item.fault ??= `OCCURS ${occurs.most} is not a number`;
    else item.times = most;
    if (dependsOn) item.least = this.#evaluate(occurs.least ?? "0") || 0;
  }

  /** Places an item at `offset`, or after slack bytes. Returns the widest boundary that anything in it is aligned to. */
  place(item: Item, offset: number, around: Inherited): number {
    const { usage = around.usage, sign = around.sign, isAligned = around.isAligned } = item.entry ?? {};
    this.#count(item);
    const widest =
      item.children.length > 0
        ? this.#placeGroup(item, offset, { usage, sign, isAligned })
        : this.#placeElementary(item, offset, { usage, sign, isAligned });
    for (const alias of item.aliases) Object.assign(alias, { offset: item.offset, size: item.size, type: item.type });
    return widest;
  }

  #placeElementary(item: Item, offset: number, inherited: Inherited): number {
    const { sign, picture: written } = item.entry ?? {};
    // A number's own SIGN clause gives it a sign, though IBM's compiler also wants an S in its picture.
    const picture = sign && written && /^[9VP(\d)]+$/.test(written) ? `S${written}` : written;
    const {
      type,
      size,
      boundary = 1,
      fault,
    } = describeStorage({ ...item.entry, ...inherited, picture }, this.#evaluate);
    const widest = inherited.isAligned ? boundary : 1;
    Object.assign(item, { type, size, offset: alignUp(offset, widest), fault: item.fault ?? fault });
    return widest;
  }

  #placeGroup(group: Item, offset: number, inherited: Inherited): number {
    const earlier = new Map<string | undefined, Item>();
    if (group.entry?.picture) group.fault ??= "it has both a PICTURE and items below it";
    let [end, widest] = [offset, 1];
    for (const child of group.children) {
      findRedefined(child, earlier);
      widest = Math.max(widest, this.place(child, child.redefined?.offset ?? end, inherited));
      end = Math.max(end, child.offset + child.size * child.times);
    }
    // Slack bytes belong with the item before them, so a group starts where its first item does.
    group.offset = group.children[0]?.offset ?? offset;
    group.size = group.entry?.occurs ? alignUp(end - group.offset, widest) : end - group.offset;
    return widest;
  }
}

/** Ties an item to the one that it redefines, which is among the `earlier` ones of its level. Then adds it to those. */
function findRedefined(item: Item, earlier: Map<string | undefined, Item>): void {
  const name = item.entry?.redefines;
  const named = name && earlier.get(name.key);
  item.redefined = named?.redefined ?? named;
  if (name && !named) item.fault ??= `it redefines ${name.text}, which does not come before it at its level`;
  earlier.set(nameItem(item), item);
}

function placeRenames(record: Item): void {
  const renames = record.aliases.filter(({ entry }) => entry?.renames);
  const byName = new Map(renames.length > 0 ? listItems(record).map((item) => [nameItem(item), item]) : []);
  for (const alias of renames) {
    const [first, last = first] = (alias.entry?.renames ?? []).map(({ key }) => byName.get(key));
    if (!first || !last) continue;
    const type = first === last ? first.type : { type: "text" };
    Object.assign(alias, { offset: first.offset, size: last.offset + last.size - first.offset, type });
  }
}

/** Returns the records that some declarations make, each with the offsets and sizes of all its items. */
export function layOut(declarations: readonly Declaration[]): Item[] {
  const records = buildTrees(declarations);
  const layout = new Layout(declarations);
  const earlier = new Map<string | undefined, Item>();
  const byFile = new Map<unknown, Item>();
  for (const record of records) {
    const { file, level, values } = record.entry ?? {};
    findRedefined(record, earlier);
    // All the records of one file have the same storage.
    record.base = record.redefined ?? (file && byFile.get(file));
    if (file && !record.base) byFile.set(file, record);
    if (level === 78) Object.assign(record, { type: { type: "text" }, size: values?.[0]?.text.length ?? 0 });
    else layout.place(record, 0, {});
    placeRenames(record);
  }
  return records;
}
