// A reader who has found a block by a string in it goes on backwards, and so needs to know what leads there.
import { listSome } from "@ancalagon/contracts";
import type { Code } from "./code.ts";
import { hex } from "./image.ts";
import type { Instruction, Mention } from "./machine.ts";

/** A switch checks its index so few instructions before it jumps. */
const REACH = 12;
const MOST_CASES = 1024;
const MOST_SHOWN = 8;

/** Returns the targets of an x86 switch whose table holds addresses, or distances from its own start. */
function readCases({ image }: Code, lead: readonly Instruction[], bases: ReadonlyMap<string, bigint>): bigint[] {
  const text = lead.map((one) => one.text).join("\n");
  const limit = [...text.matchAll(/^cmp [^,]+, (\w+)\n(?:mov.*\n|lea.*\n)*ja /gm)].at(-1)?.[1] ?? "";
  const count = Number(limit) + 1;
  const [, absolute] = /jmp .word ptr \[\w+\*[48] \+ (0x\w+)\]$/.exec(text) ?? [];
  const [, register = ""] = /movsxd \w+, dword ptr \[(\w+) \+ \w+\*4\]\nadd \w+, \1\n.*$/.exec(text) ?? [];
  const table = absolute ? BigInt(absolute) : bases.get(register);
  const size = absolute ? image.cursor.layout.wordSize : 4;
  if (
    table === undefined ||
    !(count > 1 && count <= MOST_CASES) ||
    image.slice(table, count * size).length < count * size
  )
    return [];
  return image
    .at(table)
    .table(count, size, (entry) => (absolute ? entry.word() : table + BigInt.asIntN(32, entry.word(4))));
}

/** Says for each instruction of a function which of its branches, and which cases of its switches, lead there. */
export function describeArrivals(
  code: Code,
  instructions: readonly Instruction[],
  mentions: readonly (Mention | undefined)[],
): Map<bigint, string> {
  const sources = new Map(instructions.map(({ address }) => [address, new Array<string>()]));
  const bases = new Map<string, bigint>();
  for (const [index, { address, text, flow, target }] of instructions.entries()) {
    const [mention, register] = [mentions[index], /^lea (\w+),/.exec(text)?.[1]];
    if (mention && register) bases.set(register, mention.address);
    if (flow !== "jump" && flow !== "branch") continue;
    if (target !== undefined) {
      sources.get(target)?.push(hex(address));
      continue;
    }
    const cases = readCases(code, instructions.slice(Math.max(0, index - REACH), index + 1), bases);
    // One target may lie in a part that the compiler moved away. If more do, this was not the table.
    if (new Set(cases.filter((one) => !sources.has(one))).size > 1) continue;
    for (const [to, numbers] of Map.groupBy(cases.keys(), (number) => cases[number] ?? 0n))
      sources.get(to)?.push(`${hex(address)} (case ${listSome(numbers.map(String), MOST_SHOWN)})`);
  }
  return new Map(
    [...sources].filter(([, from]) => from.length > 0).map(([to, from]) => [to, `from ${listSome(from, MOST_SHOWN)}`]),
  );
}
