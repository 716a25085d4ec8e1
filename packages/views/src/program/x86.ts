import type { Image } from "./image.ts";
import { classifyBy, parseNumber, type Instruction, type Machine, type Mention } from "./machine.ts";

const classify = classifyBy([
  [/^(bnd |notrack )*call /, "call"],
  [/^(bnd |notrack )*jmp /, "jump"],
  [/^(bnd )?(j\w+|loop\w*) /, "branch"],
  [/^(bnd |repz? )?(i?ret|hlt|ud2)/, "stop"],
  // The last of these is two zero bytes.
  [/^(nop|int3|xchg ax, ax$|mov (e..), \2$|lea (e..), (cs:)?\[\3\]$|add byte ptr \[.ax\], al$)/, "padding"],
  [/^\.byte/, "bad"],
]);

const RELATIVE = /\[(\w+)(?: ([+-]) (0x[\da-f]+|\d))?\]/;
const ABSOLUTE = /(?<![fg]s:)\[(?:[^\]]* \+ )?(0x[\da-f]{5,})\]|^(?:mov|movabs|push) (?:.*, )?(0x[\da-f]{5,})$/;

function trackMentions({ hasFixedAddresses, dataBase, machine }: Image) {
  /** In 32-bit code that can lie anywhere, this register holds `dataBase`. A stub is given it in ebx. */
  let baseRegister: string | undefined;

  function findBase(register: string | undefined, { address, size, flow }: Instruction): bigint | undefined {
    if (register === "rip") return address + BigInt(size);
    return register === (baseRegister ?? (flow === "jump" && "ebx")) ? dataBase : undefined;
  }

  function noteBase({ address, text }: Instruction): void {
    const [, register, distance] = /^add (e..), (0x[\da-f]+)$/.exec(text) ?? [];
    // The distance counts from this instruction, or from a pop just before it.
    const gap = register && dataBase !== undefined ? address + parseNumber(distance) - dataBase : undefined;
    if (gap === 0n || gap === 1n) baseRegister = register;
  }

  return (instruction: Instruction): Mention | undefined => {
    const { text } = instruction;
    if (machine === "x86") noteBase(instruction);
    const isRead = !text.startsWith("lea ");
    const [, register, sign, distance = "0"] = RELATIVE.exec(text) ?? [];
    const base = register && findBase(register, instruction);
    if (typeof base === "bigint")
      return { address: base + parseNumber(sign === "-" ? `-${distance}` : distance), isRead };
    const [, inMemory, immediate] = (hasFixedAddresses && ABSOLUTE.exec(text)) || [];
    if (immediate) return { address: BigInt(immediate), isRead: false };
    return inMemory ? { address: BigInt(inMemory), isRead } : undefined;
  };
}

export const X86_64: Machine = {
  classify,
  trackMentions,
  stubPart: /^endbr/,
  prologue: /^(endbr|push [er](bp|bx|si|di|1\d)$|sub rsp)/,
  epilogue: /^(pop|leave|add rsp)/,
  firstArgument: /^(lea|mov) [er]di,/,
};

export const X86: Machine = { ...X86_64, firstArgument: /^push / };
