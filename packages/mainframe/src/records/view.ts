import { Refusal } from "@ancalagon/contracts";
import { chooseDecoder, toHex, type Decode, type Machine } from "./decode.ts";
import type { Charset } from "./charset.ts";
import { findFields, flatten, isNamed, type Field } from "./field.ts";
import { findCounters, labelFields, listSlots, type Slot, type Slots } from "./slots.ts";
import { parseWhere, type Test, type Where } from "./where.ts";

/** This is what one field of one record holds. `offset` counts from the start of the file. */
export interface FieldValue {
  /** A number is decimal text with all its digits. This is null if the bytes are not valid for the field. */
  readonly value: string | null;
  /** An invalid field has its bytes here. */
  readonly hex?: string;
  readonly type: Field["type"];
  readonly offset: number;
  readonly length: number;
}

/** A record may have so many values. */
const MOST_VALUES = 1_000_000;

const countValues = ({ occurs, fields }: Field): number =>
  (occurs?.most ?? 1) * fields.reduce((sum, field) => sum + countValues(field), 1);

/** Splits a group's fields into runs, each of which is a field and all that redefine it. */
function groupAlternatives({ fields }: Field): Field[][] {
  const runs: Field[][] = [];
  for (const field of fields) {
    if (field.redefines === undefined) runs.push([]);
    runs.at(-1)?.push(field);
  }
  return runs;
}

function isInAlternative(group: Field, field: Field): boolean {
  return groupAlternatives(group).some((run) =>
    run.some((one) => (run.length > 1 ? flatten(one).includes(field) : isInAlternative(one, field))),
  );
}

/** Finds the group that a name means. One that holds others of its name is meant before those. */
function findGroup(record: Field, name: string): Field | undefined {
  const [group, ...twins] = findFields(record.level === 0 ? record.fields : [record], name);
  const inner = new Set(group ? flatten(group) : []);
  if (twins.some((twin) => !inner.has(twin)))
    throw new Refusal(`Several groups are called ${name}. Name one, as in ${name} OF GROUP.`);
  return group;
}

const isText = ({ type }: Field) => type === "text" || type === "edited" || type === "group";

export interface ViewOptions {
  readonly record?: string;
  readonly where?: Where;
  readonly charset: Charset;
  readonly machine: Machine;
}

/** A view reads the fields of a record that the options choose. */
export class View {
  /** These alternatives are all read, because nothing chose among them. */
  unchosen: Field[][] = [];
  readonly counters: ReadonlyMap<Field, Field>;
  /** This byte is a blank. */
  readonly space: number;
  readonly #record: Field;
  readonly #tests: readonly Test[];
  readonly #labels: ReadonlyMap<Field, string>;
  readonly #decoders: ReadonlyMap<Field, Decode>;
  readonly #wanted: ReadonlySet<Field>;
  /** A record may be too short for these, since it may be of a shorter alternative. */
  readonly #optional = new Set<Field>();
  /** A record need not be of these alternatives, so a bad counter in one is no fault. */
  readonly #doubtful = new Set<Field>();
  /** A record with no counters has the same slots every time. */
  #fixed: Slots | undefined;

  constructor(record: Field, { record: name, where, charset, machine }: ViewOptions) {
    if (countValues(record) > MOST_VALUES) throw new Refusal(`${record.name} has more than 1,000,000 values.`);
    this.#record = record;
    this.space = charset.space;
    const named = name === undefined ? undefined : findGroup(record, name);
    this.#tests = parseWhere({ record, near: named, charset }, where);
    this.counters = findCounters(record);
    const chosen = this.#choose(record, named);
    // An alternative is shown with what all alternatives have in common, and any other group alone.
    const own = named && !isInAlternative(record, named) ? new Set(flatten(named)) : undefined;
    const shown = new Set(chosen.filter((field) => own?.has(field) ?? true));
    this.unchosen = this.unchosen.filter((run) => run.some((field) => own?.has(field) ?? true));
    this.#labels = labelFields(record, shown);
    this.#wanted = new Set([...shown, ...this.counters.values(), ...this.#tests.map(({ field }) => field)]);
    this.#decoders = new Map([...this.#wanted].map((field) => [field, chooseDecoder(field, charset, machine)]));
  }

  /** Lists the elementary fields of the alternatives that are named, or else tested. Fillers are left out. */
  #choose(group: Field, named: Field | undefined): Field[] {
    if (group.fields.length === 0) return isNamed(group, "FILLER") ? [] : [group];
    return groupAlternatives(group).flatMap((run) => {
      const holding = (isMeant: (field: Field) => boolean) =>
        run.find((one) => run.length > 1 && flatten(one).some(isMeant));
      // A test of the first alternative chooses nothing, since that is where the others' record type often lies.
      const tested = holding((one) => this.#tests.some(({ field }) => field === one));
      const chosen = holding((one) => one === named) ?? (tested === run[0] ? undefined : tested);
      for (const other of run) if (run.length > 1 && other !== chosen) this.#doubtful.add(other);
      if (!chosen && run.length > 1) {
        this.unchosen.push(run);
        for (const longer of run.toSorted((a, b) => a.size - b.size).slice(1))
          for (const field of flatten(longer)) this.#optional.add(field);
      }
      return (chosen ? [chosen] : run).flatMap((field) => this.#choose(field, named));
    });
  }

  /** A text may stop short, as a line does whose last blanks were dropped. Any other field needs all its bytes. */
  #decode({ field, offset }: Slot, bytes: Uint8Array): string | undefined {
    const own = bytes.subarray(offset, offset + field.size);
    const isWhole = own.length === field.size || isText(field);
    return isWhole ? this.#decoders.get(field)?.(own) : undefined;
  }

  findSlots(bytes: Uint8Array): Slots {
    const slots =
      this.#fixed ??
      listSlots(this.#record, { wanted: this.#wanted, counters: this.counters, doubtful: this.#doubtful }, (slot) =>
        this.#decode(slot, bytes),
      );
    if (this.counters.size === 0) this.#fixed = slots;
    return slots;
  }

  /** Returns whether a record passes every test, or undefined if that depends on a field that is invalid. */
  passes(bytes: Uint8Array, { slots, fault }: Slots): boolean | undefined {
    let verdict: boolean | undefined = true;
    for (const { field, passes } of this.#tests) {
      const own = slots.filter((slot) => slot.field === field);
      const results = own.map((slot) =>
        passes(this.#decode(slot, bytes), bytes.subarray(slot.offset, slot.offset + field.size)),
      );
      if (results.includes(true)) continue;
      if (!results.includes(undefined) && (own.length > 0 || fault === undefined)) return false;
      verdict = undefined;
    }
    return verdict;
  }

  /** Returns a record's values, and how many bytes those need. If it `isPadded`, its text needs none, and no field is left out. */
  read(bytes: Uint8Array, { slots }: Slots, start: number, isPadded: boolean) {
    const fields: Record<string, FieldValue> = {};
    let needed = 0;
    for (const slot of slots) {
      const { field, subscripts } = slot;
      const label = this.#labels.get(field);
      if (label === undefined) continue;
      const isBlank = isPadded && (isText(field) || field.is_blank_when_zero);
      if (!isBlank && !this.#optional.has(field)) needed = Math.max(needed, slot.offset + field.size);
      if (slot.offset >= bytes.length && !isPadded) continue;
      const offset = Math.min(slot.offset, bytes.length);
      const length = Math.min(field.size, bytes.length - offset);
      const found = { value: this.#decode(slot, bytes) ?? null, type: field.type, offset: start + offset, length };
      fields[label + subscripts] =
        found.value === null ? { ...found, hex: toHex(bytes.subarray(offset, offset + length)) } : found;
    }
    return { fields, needed };
  }
}
