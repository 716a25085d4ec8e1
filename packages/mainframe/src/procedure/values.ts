import { addTo, memoize } from "@ancalagon/graph";
import { unquote, type Token } from "../cobol/tokens.ts";
import { FIGURATIVES } from "../cobol/words.ts";
import { findBase, listItems, type Item } from "../records/items.ts";
import type { Operand } from "./operands.ts";

/** An operand may hold these names. It `isOpen` if it may hold others, which code cannot tell. */
export interface Names {
  readonly names: readonly string[];
  readonly isOpen: boolean;
}

/** These are `size` bytes at one of some offsets in a record. They are `isLoose` if only some of them may be meant. */
interface Region {
  readonly base: Item;
  readonly offsets: readonly number[];
  readonly size: number;
  readonly isLoose: boolean;
}

/** What is written is a text, the value of an operand, or else something unknown. */
export type Written = string | Operand | undefined;

/** A table's occurrences are told apart up to so many, and a variable's names listed up to so many. */
const [MOST_OFFSETS, MOST_NAMES] = [10_000, 256];

/** All the searches in one member may look at so many places. */
const MOST_STEPS = 20_000_000;

/** No program, transaction, map or file has a longer name. */
const MOST_NAME_BYTES = 256;

/** Returns the text that a literal gives a name. Blanks and the like give none. */
export function readLiteral(token: Token | undefined): string | undefined {
  if (token?.key.startsWith("ZERO")) return "0".repeat(MOST_NAME_BYTES);
  if (token && FIGURATIVES.has(token.key)) return "";
  return token?.kind === "string" ? unquote(token) : undefined;
}

/** Lists where each occurrence of an item lies, or only those that constant subscripts pick. */
function listOffsets(item: Item, subscripts: readonly number[]): number[] | undefined {
  const tables: Item[] = [];
  for (let table: Item | undefined = item; table; table = table.parent) if (table.entry?.occurs) tables.unshift(table);
  let offsets = [item.offset];
  for (const [depth, { size, times }] of tables.entries()) {
    const index = subscripts.length === tables.length ? (subscripts[depth] ?? NaN) : NaN;
    if (Number.isNaN(index) && offsets.length * times > MOST_OFFSETS) return undefined;
    const steps = Number.isNaN(index) ? Array.from({ length: times }, (_, step) => step) : [index - 1];
    offsets = offsets.flatMap((offset) => steps.map((step) => offset + step * size));
  }
  return offsets;
}

function locate(
  item: Item,
  { subscripts, part: [start, length] = [1, Infinity] }: Pick<Operand, "subscripts" | "part">,
): Region {
  const base = findBase(item);
  const offsets = listOffsets(item, subscripts);
  if (!offsets) return { base, offsets: [0], size: Infinity, isLoose: true };
  const skipped = start - 1 || 0;
  const size = Math.min(item.size - skipped, length || Infinity);
  return { base, offsets: offsets.map((offset) => offset + skipped), size, isLoose: Number.isNaN(start + length) };
}

/** Lists the texts that VALUE clauses put in a record, each with the bytes that it fills. */
function listFirstValues(base: Item): { readonly item: Item; readonly text: string }[] {
  return listItems(base).flatMap((item) => {
    const [token] = item.entry?.level === 88 ? [] : (item.entry?.values ?? []);
    const isDigits = item.type.type === "zoned" && item.type.sign === undefined && /^\d+$/.test(token?.key ?? "");
    const text = isDigits ? token?.key.padStart(item.size, "0") : readLiteral(token);
    return text === undefined ? [] : { item, text };
  });
}

/** This is one occurrence of a variable. */
interface Bytes {
  readonly base: Item;
  readonly offset: number;
  readonly size: number;
}

/** A search has found these texts, where undefined is one that code cannot tell. It has still to look at the rest of `queue`. */
interface Search {
  readonly texts: Set<string | undefined>;
  readonly queue: Bytes[];
  readonly seen: Map<Item, Set<string>>;
}

/** Another program, or a file, puts values in such a record. */
const isShared = ({ entry }: Item) => Boolean(entry?.isLinked || entry?.isExternal || entry?.file);

/**
 * This finds the names that a variable may hold, from its VALUE and all that is moved to its bytes under any name. It does not
 * look at the order of the statements.
 */
export class Values {
  readonly #writes = new Map<Item, { readonly getRegion: () => Region; readonly written: Written }[]>();
  readonly #listFirstValues = memoize(listFirstValues);
  #steps = 0;

  addWrite(target: Operand, written: Written): void {
    for (const item of target.items) {
      let region: Region | undefined;
      addTo(this.#writes, findBase(item), { getRegion: () => (region ??= locate(item, target)), written });
    }
  }

  /** Takes in `most` bytes of what is written, after the first `skipped`. */
  #follow({ texts, queue, seen }: Search, written: Written, skipped: number, most: number): void {
    const value = typeof written === "object" && written.isLiteral ? readLiteral(written.token) : written;
    if (typeof value !== "object") return void texts.add(value?.slice(skipped, skipped + most));
    if (value.items.length !== 1) texts.add(undefined);
    for (const { base, offsets, size: whole, isLoose } of value.items.map((item) => locate(item, value))) {
      const [size, known] = [Math.min(most, whole - skipped), seen.get(base) ?? new Set<string>()];
      seen.set(base, known);
      this.#steps += offsets.length;
      if (isLoose || isShared(base)) texts.add(undefined);
      for (const offset of isLoose || size <= 0 ? [] : offsets.map((start) => start + skipped)) {
        if (!known.has(`${offset} ${size}`)) queue.push({ base, offset, size });
        known.add(`${offset} ${size}`);
      }
    }
  }

  /** Returns the characters that some bytes have at first. One with no VALUE is left out. */
  #readFirst({ base, offset, size }: Bytes): string {
    const characters: string[] = [];
    for (const { item, text } of this.#listFirstValues(base)) {
      const starts = ++this.#steps > MOST_STEPS || item.offset >= offset + size ? [] : (listOffsets(item, []) ?? []);
      this.#steps += starts.length;
      for (const start of starts)
        for (let at = Math.max(start, offset); at < Math.min(start + item.size, offset + size); at++)
          characters[at - offset] = text[at - start] ?? " ";
    }
    return characters.join("");
  }

  /** Takes in all that is written to some bytes. Returns whether something is written to only a part of them. */
  #followWrites(search: Search, { base, offset, size }: Bytes): boolean {
    let isPieced = false;
    for (const { getRegion, written } of this.#writes.get(base) ?? []) {
      const region = getRegion();
      if ((this.#steps += region.offsets.length) > MOST_STEPS) return true;
      for (const start of written === ""
        ? []
        : region.offsets.filter((one) => one < offset + size && one + region.size > offset)) {
        const covers = start <= offset && start + region.size >= offset + size;
        isPieced ||= !covers;
        this.#follow(search, covers && !region.isLoose ? written : undefined, offset - start, size);
      }
    }
    return isPieced;
  }

  find(operand: Operand | undefined): Names {
    const search: Search = { texts: new Set(), queue: [], seen: new Map() };
    const { texts, queue } = search;
    this.#follow(search, operand, 0, MOST_NAME_BYTES);
    for (const bytes of queue) {
      const first = this.#readFirst(bytes);
      const isPieced = this.#followWrites(search, bytes);
      // A first value that is not whole, or that is changed in part, is only a piece of a name.
      if (first !== "") texts.add(first.length === bytes.size && !isPieced ? first : undefined);
      if (this.#steps > MOST_STEPS) break;
    }
    const names = [
      ...new Set(
        [...texts].map((text) => text?.trim() ?? "").filter((text) => /^(?!0+$)[\p{L}\p{N}_$#@./-]+$/u.test(text)),
      ),
    ];
    return {
      names: names.toSorted().slice(0, MOST_NAMES),
      isOpen: texts.has(undefined) || names.length > MOST_NAMES || this.#steps > MOST_STEPS,
    };
  }
}
