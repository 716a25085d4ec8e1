import { holdsStubs, type Code } from "./code.ts";
import { compareAddresses, findEnd, findHolder, type Extent, type Start } from "./image.ts";
import type { Instruction } from "./machine.ts";
import { splitFunctions } from "./split-functions.ts";

export type FoundFunction = Start & Extent;

/** Every byte of a program's code is in a function, in a stub, in padding or unclaimed. */
export interface Survey {
  readonly functions: FoundFunction[];
  readonly unclaimed: Extent[];
  stubBytes: number;
}

/** These are the sure starts, and the other addresses that the code names. `jumps` has the first and last source of each. */
interface Targets {
  readonly starts: Map<bigint, Start>;
  readonly taken: Set<bigint>;
  readonly jumps: Map<bigint, bigint[]>;
}

/** Data seldom decodes as so many instructions in a row. */
const FEWEST_SOUND = 32;

const span = (address: bigint, end: bigint): Extent => ({ address, size: Number(end - address) });

/** Returns the starts that the file states, one for each address, in order. */
function listStated({ image, isCode }: Code): Start[] {
  const entry = image.entry === undefined ? [] : [{ address: image.entry, name: "entry", basis: "the entry point" }];
  const byAddress = Map.groupBy<bigint, Start>([...image.starts, ...entry], ({ address }) => address);
  const merged = [...byAddress.values()].flatMap((twins) => {
    // Of a function's aliases, the public one has no underscore ahead of it.
    const named = twins.find(({ name, basis }) => /^[^_]/.test(name ?? "") && basis !== entry[0]?.basis);
    const best = named ?? twins.find(({ name }) => name) ?? twins[0];
    const sized = twins.find(({ size }) => size);
    return best && isCode(best.address) ? { ...best, size: sized?.size } : [];
  });
  return merged.toSorted(compareAddresses);
}

/** Returns the stated functions that have a size, each cut so that it ends in its region and before the next. */
function listSized({ image }: Code, stated: readonly Start[]): FoundFunction[] {
  const sized = stated.filter(({ size }) => size);
  return sized.flatMap((start, index) => {
    const { address, size = 0 } = start;
    const [region, next] = [image.findRegion(address), sized[index + 1]];
    if (!region || holdsStubs(region)) return [];
    return {
      ...start,
      size: Math.min(size, Number(findEnd(region) - address), next ? Number(next.address - address) : size),
    };
  });
}

/** Returns the stretches of code that lie in none of `sized`, cut at each of `cuts`. */
function listStretches({ regions }: Code, sized: readonly Extent[], cuts: Iterable<bigint>): Extent[] {
  const searched = regions.filter((region) => !holdsStubs(region));
  const edges = [...searched, ...sized].flatMap((extent) => [extent.address, findEnd(extent)]);
  const points = [...new Set([...edges, ...cuts])].toSorted((a, b) => Number(a - b));
  return points.flatMap((address, index) => {
    const end = points[index + 1];
    return end !== undefined && findHolder(searched, address) && !findHolder(sized, address) ? span(address, end) : [];
  });
}

function collectTargets(code: Code, extents: readonly Extent[], starts: Targets["starts"]): Targets {
  const targets: Targets = { starts, taken: new Set(), jumps: new Map() };
  for (const extent of extents) {
    const track = code.machine.trackMentions(code.image);
    for (const instruction of code.decode(extent)) {
      const { flow, target, address } = instruction;
      const mention = track(instruction);
      if (mention && !mention.isRead) targets.taken.add(mention.address);
      if (target === undefined) continue;
      // Code calls the very next instruction to learn its own address.
      if (flow === "call" && target !== findEnd(instruction) && !starts.has(target))
        starts.set(target, { address: target, basis: "a call to it" });
      if (flow === "jump") targets.jumps.set(target, [targets.jumps.get(target)?.[0] ?? address, address]);
    }
  }
  return targets;
}

/** Bytes that nothing leads to are a function only if they start as one does, or else all decode and end as one does. */
function isWellFormed({ machine }: Code, run: readonly Instruction[]): boolean {
  const sound = run.findIndex(({ flow }) => flow === "bad");
  if (sound === -1 && ["stop", "jump", "call"].includes(run.at(-1)?.flow ?? "")) return true;
  // Microsoft's compiler puts the table of a switch in the midst of its function, or right after it.
  return machine.prologue.test(run[0]?.text ?? "") && (sound === -1 ? run.length : sound) >= FEWEST_SOUND;
}

function surveyStretch(code: Code, stretch: Extent, targets: Targets, survey: Survey): void {
  const isElsewhere = (address: bigint) => address < stretch.address || address >= findEnd(stretch);
  const isWanted = (address: bigint) =>
    targets.taken.has(address) || (targets.jumps.get(address)?.some(isElsewhere) ?? false);
  const runs = splitFunctions(code.decode(stretch), { machine: code.machine, isWanted });
  for (const [index, run] of runs.entries()) {
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last) continue;
    // A function may start with padding, to leave room for a patch.
    const known = index === 0 ? targets.starts.get(stretch.address) : undefined;
    const extent = span(known?.address ?? first.address, findEnd(last));
    const basis = isWanted(first.address) ? "a reference to it" : "its shape alone";
    if (code.findStub(extent.address)?.size === extent.size) survey.stubBytes += extent.size;
    else if (known ?? isWellFormed(code, run)) survey.functions.push({ basis, ...known, ...extent });
    else survey.unclaimed.push(extent);
  }
}

/** Finds a program's functions: those that its tables state, those that are called, and what has their shape in the rest. */
export function findFunctions(code: Code): Survey {
  const stated = listStated(code);
  const sized = listSized(code, stated);
  const starts = new Map(stated.map((start) => [start.address, start]));
  const targets = collectTargets(code, [...sized, ...listStretches(code, sized, starts.keys())], starts);

  const stubBytes = code.regions.filter(holdsStubs).reduce((sum, { size }) => sum + size, 0);
  const survey: Survey = { functions: [...sized], unclaimed: [], stubBytes };
  for (const stretch of listStretches(code, sized, starts.keys())) surveyStretch(code, stretch, targets, survey);
  survey.functions.sort(compareAddresses);
  return survey;
}
