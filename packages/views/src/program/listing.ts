import { formatCount } from "@ancalagon/contracts";
import { describeArrivals } from "./arrivals.ts";
import { findLinked, isExecutable, readSlot, type Code } from "./code.ts";
import type { FoundFunction } from "./find-functions.ts";
import { findEnd, findHolder, hex, type Image } from "./image.ts";
import type { Instruction, Mention } from "./machine.ts";
import { findString } from "./strings.ts";

export type NamedFunction = FoundFunction & { readonly name: string };

const LONGEST_NAME = 200;

/** Returns a name that is safe in a file's name, and cannot pass for other syntax in a listing. */
const tidyName = (name: string) => name.replaceAll(/[^\w.$@?]/g, "_").slice(0, LONGEST_NAME);

/** Returns what an instruction takes, if that is known. What a variable holds is not, since it may change. */
function findValue(image: Image, mention: Mention | undefined): string | bigint | undefined {
  return mention?.isRead ? findLinked(image, mention.address) : mention?.address;
}

/** Returns the address of `main`, which the entry of a C program hands to its library. */
function findMain(code: Code, functions: readonly FoundFunction[]): bigint | undefined {
  const { image, machine } = code;
  const entry = functions.find(({ address }) => address === image.entry);
  if (!entry) return undefined;
  // A static program has no name for the library's function, but its short entry calls nothing else with an argument.
  const isStatic = image.imports.length === 0 && entry.size < 128;
  const track = machine.trackMentions(image);
  let argument: bigint | undefined;
  for (const instruction of code.decode(entry)) {
    const [{ flow, target, text }, value] = [instruction, findValue(image, track(instruction))];
    if (machine.firstArgument.test(text)) argument = typeof value === "bigint" ? value : undefined;
    const callee = target === undefined ? value : code.findStub(target)?.target;
    if (flow === "call" && argument !== undefined && (isStatic || callee === "__libc_start_main")) return argument;
  }
  return undefined;
}

/** Gives each function a name that no other has. One with no symbol is named after its address. */
function nameFunctions(code: Code, functions: readonly FoundFunction[]): NamedFunction[] {
  const main = findMain(code, functions);
  const taken = new Set<string>();
  return functions.map((one) => {
    const digits = one.address.toString(16);
    const wanted = tidyName(one.name || (one.address === main ? "main" : `sub_${digits}`));
    // No symbol keeps a "-", so this makes a name that is new.
    const name = taken.has(wanted) ? `${wanted}-${digits}` : wanted;
    taken.add(name);
    return { ...one, name };
  });
}

/** This writes a program's functions as text, with a name for each address that has one. language.ts reads that text. */
export class Listing {
  readonly functions: readonly NamedFunction[];
  readonly #code: Code;

  constructor(code: Code, functions: readonly FoundFunction[]) {
    this.#code = code;
    this.functions = nameFunctions(code, functions);
  }

  write(own: NamedFunction): string {
    const { machine, image } = this.#code;
    const instructions = this.#code.decode(own);
    const mentions = instructions.map(machine.trackMentions(image));
    const arrivals = describeArrivals(this.#code, instructions, mentions);
    const lines = instructions.map((one, index) => {
      const arrival = arrivals.has(one.address) ? `  ; ${arrivals.get(one.address)}` : "";
      return `${hex(one.address)}  ${one.text}${this.#explain(one, mentions[index], own)}${arrival}\n`;
    });
    const extent = `${formatCount(own.size, "byte")} at ${hex(own.address)}`;
    return `function ${own.name}  ; ${image.machine}, ${extent}, known by ${own.basis}\n${lines.join("")}`;
  }

  /** Yields a line for each word of data that holds the address of a function or a string, as tables of handlers do. */
  *listPointers(): Iterable<string> {
    const { image } = this.#code;
    const step = BigInt(image.cursor.layout.wordSize);
    yield "pointers  ; each word of data that holds the address of a function or a string";
    const data = image.memory.filter((region) => !isExecutable(region) && /data|array|^\(/i.test(region.name));
    for (const region of data.filter(({ name }) => !/^\.[px]data$/.test(name))) {
      for (let slot = region.address; slot < findEnd(region); slot += step) {
        // Where the loader adds the address, a word that it leaves alone is a plain number.
        const isPointer = image.hasFixedAddresses || image.slots.has(slot) || region.access.includes("w");
        const value = isPointer ? readSlot(image, slot) : undefined;
        const label = value ? (this.#nameStart(value) ?? this.#quote(value)) : undefined;
        if (label && value !== slot) yield `${hex(slot)}  ${label}`;
      }
    }
  }

  /** Names the function or the import that starts at an address. */
  #nameStart(target: string | bigint): string | undefined {
    if (typeof target === "string") return `<import ${tidyName(target)}>`;
    const isStart = findHolder(this.functions, target)?.address === target;
    const onward = isStart ? target : this.#code.findStub(target)?.target;
    if (typeof onward !== "bigint") return onward && this.#nameStart(onward);
    const holder = findHolder(this.functions, onward);
    return holder?.address === onward ? `<${holder.name}>` : undefined;
  }

  #quote(value: string | bigint): string | undefined {
    return typeof value === "bigint" ? findString(this.#code.image, value) : undefined;
  }

  #explain({ target, flow }: Instruction, mention: Mention | undefined, own: NamedFunction): string {
    if (target === undefined) return mention ? this.#explainMention(mention) : "";
    const holder = findHolder(this.functions, target);
    if (holder === own && !(flow === "call" && target === own.address)) return "";
    const label = this.#nameStart(target) ?? (holder && `<${holder.name}+${hex(target - holder.address)}>`);
    return label ? ` ${label}` : "";
  }

  #explainMention(mention: Mention): string {
    const { image } = this.#code;
    const value = findValue(image, mention);
    const label = value === undefined ? undefined : this.#nameStart(value);
    if (label) return ` ${label}`;
    const shown = typeof value === "bigint" ? value : mention.address;
    const name = image.dataNames.get(shown);
    return `  ; ${[hex(shown), name && tidyName(name), value && this.#quote(value)].filter(Boolean).join(" ")}`;
  }
}
