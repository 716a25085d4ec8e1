import { Refusal } from "@ancalagon/contracts";
import { findFields, flatten, type Field } from "./field.ts";

/** A slot is one occurrence of a field in one record. `subscripts` are written as in "(2,1)". */
export interface Slot {
  readonly field: Field;
  readonly subscripts: string;
  readonly offset: number;
}

export interface Slots {
  readonly slots: readonly Slot[];
  /** The record needs so many bytes. */
  readonly size: number;
  /** This says why the slots stop early. */
  readonly fault?: string;
}

/** Returns the value of the counter in a slot, if it is valid. */
export type ReadCounter = (slot: Slot) => string | undefined;

/** Returns the fields that tables depend on, by those tables. A counter that is not in the record is left out. */
export function findCounters(record: Field): Map<Field, Field> {
  const earlier = new Set<Field>();
  const counters = new Map<Field, Field>();
  for (const field of flatten(record)) {
    const name = field.occurs?.depends_on;
    const counter = name && findFields([record], name).findLast((one) => earlier.has(one));
    if (counter) counters.set(field, counter);
    else if (name && field.offset + field.size * (field.occurs?.most ?? 1) < record.size && record.level > 0)
      throw new Refusal(
        `${field.name} depends on ${name}, which is not in the record, so the fields after it have no known place.`,
      );
    earlier.add(field);
  }
  return counters;
}

export interface Search {
  readonly wanted: ReadonlySet<Field>;
  readonly counters: ReadonlyMap<Field, Field>;
  /** A bad counter in one of these alternatives ends only that alternative. */
  readonly doubtful: ReadonlySet<Field>;
}

/** Lists where the `wanted` fields lie in a record. What follows a table that is not full moves up, as IBM's compiler has it. */
export function listSlots(record: Field, { wanted, counters, doubtful }: Search, read: ReadCounter): Slots {
  const slots: Slot[] = [];
  const latest = new Map<Field | undefined, Slot>();
  let fault: string | undefined;

  function count(field: Field): number {
    const { least = 1, most = 1 } = field.occurs ?? {};
    const counter = latest.get(counters.get(field));
    if (!counter) return most;
    const value = read(counter);
    // Programs often leave a table empty though it is declared to occur at least once.
    if (value !== undefined && /^\d+$/.test(value) && Number(value) <= most) return Number(value);
    fault ??= `${counter.field.name} is ${value ?? "invalid"}, but ${field.name} occurs ${least} to ${most} times. Nothing from there on is read`;
    return 0;
  }

  /** Returns how many bytes all the occurrences of a field have. */
  function visit(field: Field, start: number, outer: readonly number[]): number {
    let offset = start;
    for (let [index, times] = [1, count(field)]; index <= times; index++) {
      if (fault) break;
      const indexes = field.occurs ? [...outer, index] : outer;
      if (wanted.has(field)) {
        const slot = { field, offset, subscripts: indexes.length > 0 ? `(${indexes.join(",")})` : "" };
        slots.push(slot);
        latest.set(field, slot);
      }
      let unused = 0;
      for (const [at, child] of field.fields.entries()) {
        const before = fault;
        const size = visit(child, offset + child.offset - field.offset - unused, indexes);
        if (doubtful.has(child)) fault = before;
        // Alternatives keep their size, whatever a table in one of them holds.
        if (!(child.redefines ?? field.fields[at + 1]?.redefines))
          unused += child.size * (child.occurs?.most ?? 1) - size;
      }
      offset += field.size - unused;
    }
    return offset - start;
  }

  const size = visit(record, 0, []);
  return { slots, size, fault };
}

/** Gives each field the name that it has in a record's values: its own in upper case, after those of its groups if it has a twin. */
export function labelFields(record: Field, shown: ReadonlySet<Field>): Map<Field, string> {
  const twins = Map.groupBy(shown, ({ name }) => name.toUpperCase());
  const labels = new Map<Field, string>();
  const counts = new Map<string, number>();
  function visit(field: Field, groups: readonly string[]): void {
    const name = field.name.toUpperCase();
    const label = (twins.get(name)?.length ?? 0) > 1 ? [...groups, name].join(".") : name;
    if (shown.has(field)) {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      labels.set(field, counts.get(label) === 1 ? label : `${label}~${counts.get(label)}`);
    }
    for (const child of field.fields) visit(child, field === record ? [] : [...groups, name]);
  }
  visit(record, []);
  return labels;
}
