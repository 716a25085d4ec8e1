// The package has no types of its own. These are the parts that are used.
declare module "@alexaltea/capstone-js" {
  interface Instruction {
    readonly address: bigint;
    readonly size: number;
    readonly mnemonic: string;
    readonly op_str: string;
  }

  interface Capstone {
    close(): void;
    option(option: number, value: number): void;
    disasm_iter(bytes: Uint8Array, address: bigint, visit: (instruction: Instruction) => void): number;
  }

  type Constant = "ARCH_X86" | "ARCH_ARM64" | "MODE_32" | "MODE_64" | "MODE_ARM" | "OPT_SKIPDATA" | "OPT_ON";

  export default function load(): Promise<
    Record<Constant, number> & { Capstone: new (architecture: number, mode: number) => Capstone }
  >;
}
