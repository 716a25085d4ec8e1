import loadCapstone from "@alexaltea/capstone-js";
import { ARM64 } from "./arm64.ts";
import type { Extent, Image, MachineName, Region } from "./image.ts";
import type { Instruction, Machine } from "./machine.ts";
import { X86, X86_64 } from "./x86.ts";

const MACHINES = {
  x86: [X86, "ARCH_X86", "MODE_32"],
  "x86-64": [X86_64, "ARCH_X86", "MODE_64"],
  ARM64: [ARM64, "ARCH_ARM64", "MODE_ARM"],
} as const;

const DIRECT_TARGET = /[ #](0x[\da-f]+|\d)$/;

const LONGEST_STUB = 24;

/** A stub only passes a call on, through a slot, to an import or to a function that the program exports. */
export interface Stub extends Extent {
  readonly target: string | bigint;
}

/** This is the machine code of an image. */
export interface Code extends Disposable {
  readonly image: Image;
  readonly machine: Machine;
  readonly regions: readonly Region[];
  decode(extent: Extent): Instruction[];
  isCode(this: void, address: bigint): boolean;
  findStub(address: bigint): Stub | undefined;
}

export const isExecutable = ({ access }: Region) => access.includes("x");

/** A linker fills these sections with stubs alone. */
export const holdsStubs = ({ name }: Region) => /^\.i?plt\b/.test(name);

let loaded: ReturnType<typeof loadCapstone> | undefined;

export async function openCode(image: Image, name: MachineName): Promise<Code> {
  const capstone = await (loaded ??= loadCapstone());
  const [machine, architecture, mode] = MACHINES[name];
  const decoder = new capstone.Capstone(capstone[architecture], capstone[mode]);
  decoder.option(capstone.OPT_SKIPDATA, capstone.OPT_ON);
  const stubs = new Map<bigint, Stub | undefined>();

  function decode({ address: start, size: length }: Extent): Instruction[] {
    const instructions: Instruction[] = [];
    decoder.disasm_iter(image.slice(start, length), BigInt.asIntN(64, start), ({ address, size, mnemonic, op_str }) => {
      const text = op_str === "" ? mnemonic : `${mnemonic} ${op_str}`;
      const flow = machine.classify(text);
      const target =
        flow === "call" || flow === "jump" || flow === "branch" ? DIRECT_TARGET.exec(text)?.[1] : undefined;
      instructions.push({
        address: BigInt.asUintN(64, address),
        size,
        text,
        flow,
        target: target ? BigInt(target) : undefined,
      });
    });
    return instructions;
  }

  function readStub(address: bigint): Stub | undefined {
    const track = machine.trackMentions(image);
    for (const instruction of decode({ address, size: LONGEST_STUB })) {
      const mention = track(instruction);
      if (machine.stubPart.test(instruction.text)) continue;
      const slot = instruction.flow === "jump" ? mention?.address : undefined;
      const target = slot === undefined ? undefined : findLinked(image, slot);
      const size = Number(instruction.address - address) + instruction.size;
      return target === undefined ? undefined : { address, size, target };
    }
    return undefined;
  }

  function isCode(address: bigint): boolean {
    const region = image.findRegion(address);
    return region !== undefined && isExecutable(region);
  }

  function findStub(address: bigint): Stub | undefined {
    if (!stubs.has(address)) stubs.set(address, isCode(address) ? readStub(address) : undefined);
    return stubs.get(address);
  }

  const regions = image.memory.filter(isExecutable);
  return { image, machine, regions, decode, isCode, findStub, [Symbol.dispose]: () => decoder.close() };
}

/** Returns the address that the word at `slot` holds when the program starts, or the name of an import. */
export function readSlot(image: Image, slot: bigint): string | bigint | undefined {
  const { wordSize } = image.cursor.layout;
  return image.slots.get(slot) ?? (image.slice(slot, wordSize).length === wordSize ? image.at(slot).word() : undefined);
}

/** Returns what the linker's own tables hold at `slot`. Any other pointer is a variable, which may change. */
export function findLinked(image: Image, slot: bigint): string | bigint | undefined {
  const filled = image.slots.get(slot);
  if (typeof filled === "string") return filled;
  const section = image.findRegion(slot)?.name;
  if (section === ".got") return readSlot(image, slot) || undefined;
  return section === ".got.plt" ? filled : undefined;
}
