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

/** A table's occurrences are told apart up to so many, and a record's first values up to so many bytes. */
const [MOST_OFFSETS, MOST_IMAGE_BYTES] = [10_000, 2 ** 20];

/** All the searches in one member may look at so many places. */
const MOST_STEPS = 20_000_000;

/** No program, transaction, map or file has a longer name. */
const MOST_NAME_BYTES = 256;

/** Returns the text that a literal gives a name. Blanks and the like give none. */
export function readLiteral(token: Token | undefined): string | undefined {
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

/** Returns the characters that VALUE clauses put in a record. Any other byte is a hole. */
function drawImage(base: Item): string[] {
  const image: string[] = [];
  for (const item of base.size > MOST_IMAGE_BYTES ? [] : listItems(base)) {
    const text = item.entry?.level === 88 ? undefined : readLiteral(item.entry?.values?.[0]);
    for (const offset of text === undefined ? [] : (listOffsets(item, []) ?? []))
      for (let at = 0; at < item.size; at++) image[offset + at] = text?.[at] ?? " ";
  }
  return image;
}

/** Another program, or a file, puts values in such a record. */
const isShared = ({ entry }: Item) => Boolean(entry?.isLinked || entry?.isExternal || entry?.file);

/**
 * This finds the names that a variable may hold, from its VALUE and all that is moved to its bytes under any name. It does not
 * look at the order of the statements.
 */
export class Values {
  readonly #writes = new Map<Item, { readonly getRegion: () => Region; readonly written: Written }[]>();
  readonly #drawImage = memoize(drawImage);
  #steps = 0;

  addWrite(target: Operand, written: Written): void {
    for (const item of target.items) {
      let region: Region | undefined;
      addTo(this.#writes, findBase(item), { getRegion: () => (region ??= locate(item, target)), written });
    }
  }

  find(operand: Operand | undefined): Names {
    const texts = new Set<string | undefined>();
    const wanted = new Map<Item, Set<string>>();
    const queue: { base: Item; offset: number; size: number }[] = [];
    const follow = (written: Written, skipped: number, most: number): void => {
      const text = typeof written === "object" && written.isLiteral ? readLiteral(written.token) : written;
      if (typeof text !== "object") return void texts.add(text?.slice(skipped, skipped + most));
      if (text.items.length !== 1) texts.add(undefined);
      for (const { base, offsets, size: whole, isLoose } of text.items.map((item) => locate(item, text))) {
        const [size, seen] = [Math.min(most, whole - skipped), wanted.get(base) ?? new Set<string>()];
        wanted.set(base, seen);
        if (isLoose || isShared(base) || (this.#steps += offsets.length) > MOST_STEPS) texts.add(undefined);
        for (const offset of isLoose || size <= 0 ? [] : offsets.map((start) => start + skipped)) {
          if (!seen.has(`${offset} ${size}`)) queue.push({ base, offset, size });
          seen.add(`${offset} ${size}`);
        }
      }
    };
    follow(operand, 0, MOST_NAME_BYTES);
    for (const { base, offset, size } of queue) {
      const first = this.#drawImage(base)
        .slice(offset, offset + size)
        .join("");
      // A name of which only a part has a value is put together when the program runs.
      if (first !== "") texts.add(first.length === size ? first : undefined);
      for (const { getRegion, written } of this.#writes.get(base) ?? []) {
        const region = getRegion();
        if ((this.#steps += region.offsets.length) > MOST_STEPS) return { names: listNames(texts), isOpen: true };
        for (const start of region.offsets.filter((one) => one < offset + size && one + region.size > offset)) {
          const covers = !region.isLoose && start <= offset && start + region.size >= offset + size;
          if (written !== "") follow(covers ? written : undefined, offset - start, size);
        }
      }
    }
    return { names: listNames(texts), isOpen: texts.has(undefined) };
  }
}

const listNames = (texts: ReadonlySet<string | undefined>) => [
  ...new Set([...texts].map((text) => text?.trim() ?? "").filter((text) => /^[\p{L}\p{N}_$#@./-]+$/u.test(text))),
];
