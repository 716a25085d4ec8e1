// Where no table gives the extents of functions, they are told apart by how control flows.
import type { Instruction, Machine } from "./machine.ts";

export interface Clues {
  readonly machine: Machine;
  /** Returns whether code takes this address as a value, or jumps to it from elsewhere. */
  isWanted(address: bigint): boolean;
}

/** Returns the indexes of the instructions that nothing runs on into, and that are not padding. */
function findOpenings(code: readonly Instruction[], clues: Clues): Set<number> {
  const openings = new Set<number>();
  let last: Instruction | undefined;
  for (const [index, instruction] of code.entries()) {
    if (instruction.flow === "padding") continue;
    // A call that does not return may end a function too.
    const mayEnd = code[index - 1] !== last || clues.isWanted(instruction.address);
    if (!last || ["jump", "stop"].includes(last.flow) || (last.flow === "call" && mayEnd)) openings.add(index);
    last = instruction;
  }
  return openings;
}

/** Returns for each instruction how many branches inside one function lead across its start, and the targets of tail calls. */
function followBranches(code: readonly Instruction[], openings: ReadonlySet<number>, clues: Clues) {
  const indexes = new Map(code.map(({ address }, index) => [address, index]));
  const crossings = new Int32Array(code.length + 1);
  const called = new Set<number>();
  const add = (index: number, change: number) => (crossings[index] = (crossings[index] ?? 0) + change);

  /** A function that jumps away has given back its stack first, or does nothing else. */
  function leavesFunction(from: number, to: number): boolean {
    const before = code[from - 1]?.text ?? "";
    const isAlone = openings.has(clues.machine.stubPart.test(before) ? from - 1 : from);
    return clues.machine.epilogue.test(before) || (to < from && isAlone);
  }

  for (const [from, { flow, target }] of code.entries()) {
    const to = target === undefined || flow === "call" ? undefined : indexes.get(target);
    if (target === undefined || to === undefined) continue;
    const mayBeCall = flow === "jump" && openings.has(to);
    if (mayBeCall && (leavesFunction(from, to) || clues.isWanted(target))) called.add(to);
    // If a jump back stays inside its function, then some branch forward leads across the same code.
    else if (!mayBeCall || to > from) {
      add(Math.min(from, to) + 1, 1);
      add(Math.max(from, to) + 1, -1);
    }
  }
  for (let index = 1; index < code.length; index++) add(index, crossings[index - 1] ?? 0);
  return { crossings, called };
}

/** Splits a stretch of code into the runs that each look like one function. The padding between them is in none. */
export function splitFunctions(code: readonly Instruction[], clues: Clues): Instruction[][] {
  const { prologue, epilogue } = clues.machine;
  const openings = findOpenings(code, clues);
  const { crossings, called } = followBranches(code, openings, clues);
  const starts: number[] = [];
  // Nothing branches to the cases of a switch, so they would pass for functions.
  let hasSwitch = false;
  let followsCall = false;
  for (const [index, { address, text, flow, target }] of code.entries()) {
    const isNew = () =>
      called.has(index) || clues.isWanted(address) || prologue.test(text) || !(hasSwitch || followsCall);
    if (openings.has(index) && (starts.length === 0 || (!crossings[index] && isNew()))) {
      starts.push(index);
      hasSwitch = false;
    }
    const isComputed = flow === "jump" && target === undefined && !/\[(rip|0x)/.test(text);
    hasSwitch ||= isComputed && !epilogue.test(code[index - 1]?.text ?? "");
    if (flow !== "padding") followsCall = flow === "call";
  }
  return starts.map((start, at) => {
    const run = code.slice(start, starts[at + 1]);
    return run.slice(0, run.findLastIndex(({ flow }) => flow !== "padding") + 1);
  });
}
