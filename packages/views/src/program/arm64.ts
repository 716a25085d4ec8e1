import { classifyBy, parseNumber, type Instruction, type Machine, type Mention } from "./machine.ts";

const classify = classifyBy([
  [/^bl(r\w*)? /, "call"],
  [/^b(r|ra\w+)? /, "jump"],
  [/^(b\.\w+|[ct]bn?z) /, "branch"],
  [/^(e?ret|brk)/, "stop"],
  [/^(nop|udf #0$)/, "padding"],
  [/^(\.byte|udf)/, "bad"],
]);

const NUMBER = String.raw`#(-?0x[\da-f]+|-?\d+)`;
const PAGE = new RegExp(String.raw`^adr(p?) x\d+, ${NUMBER}$`);
const SUM = new RegExp(String.raw`^add x\d+, x(\d+), ${NUMBER}$`);
const MEMORY = new RegExp(String.raw`^(?:ldr|str)\w* \w+, \[x(\d+)(?:, ${NUMBER})?\]$`);

/** An epilogue in the middle of a function restores registers that the code after it still has, so `ldp` is not here. */
const WRITES = /^(?!st|cmp|cmn|ccm|tst|[ct]bn?z|ldp|br|blr|ret)\w+ [wx](\d+)/;

/** A call may change the registers below this one. */
const FIRST_KEPT = 19;

/** An address is made in two steps, of a page and an offset. The steps are joined in the order of the text. */
function trackMentions() {
  const pages = new Map<string, bigint>();
  /** These registers hold what was read from an address, for a call through them. */
  const loaded = new Map<string, bigint>();

  function findMention({ text, flow }: Instruction): Mention | undefined {
    if (flow === "call" || flow === "jump") {
      const address = loaded.get(/ x(\d+)/.exec(text)?.[1] ?? "");
      return address === undefined ? undefined : { address, isRead: true };
    }
    const [, isPage, whole] = PAGE.exec(text) ?? [];
    if (whole) return isPage ? undefined : { address: parseNumber(whole), isRead: false };
    const [, register = "", offset] = SUM.exec(text) ?? MEMORY.exec(text) ?? [];
    const page = pages.get(register);
    return page === undefined ? undefined : { address: page + parseNumber(offset), isRead: !text.startsWith("add") };
  }

  return (instruction: Instruction): Mention | undefined => {
    const { text, flow } = instruction;
    const mention = findMention(instruction);
    if (flow === "call") for (const register of pages.keys()) if (Number(register) < FIRST_KEPT) pages.delete(register);
    if (flow !== "other") loaded.clear();
    const written = WRITES.exec(text)?.[1];
    if (written === undefined) return mention;
    const [, isPage, page] = PAGE.exec(text) ?? [];
    if (isPage) pages.set(written, parseNumber(page));
    else pages.delete(written);
    if (mention?.isRead) loaded.set(written, mention.address);
    else loaded.delete(written);
    return mention;
  };
}

export const ARM64: Machine = {
  classify,
  trackMentions,
  stubPart: /^(bti|auti|(adrp|ldr|add) x1[67],)/,
  prologue: /^(bti c|paci|sub sp, sp|st[pr] .*\[sp, #-.*!)/,
  epilogue: /^(auti|add sp, sp|ld[pr] .*\[sp\], #)/,
  firstArgument: /^\w+ x0,/,
};
