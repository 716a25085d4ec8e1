import { visible } from "@ancalagon/contracts";
import { isExecutable } from "./code.ts";
import { hex, type Image, type Region } from "./image.ts";

// Bytes are matched as one character each.
const NARROW = String.raw`(?:[\t\n\r -~]|[\xc2-\xdf][\x80-\xbf]|[\xe1-\xec][\x80-\xbf]{2})`;
const WIDE = String.raw`(?:[\t\n\r -~]\0)`;

/** A longer string goes on in the next line. The end of a narrow string is not the start of a wide one. */
const RUN = new RegExp(`(${NARROW}{4,2000})|${WIDE}{4,2000}`, "g");

const LONGEST_SHOWN = 200;
const AT_START = new RegExp(`^(?:(${WIDE}{2,${LONGEST_SHOWN}})|${NARROW}{1,${LONGEST_SHOWN}})`);

const quote = (text: string) => visible(JSON.stringify(text));

const quoteRun = (run: string, isWide: boolean) =>
  (isWide ? "L" : "") + quote(Buffer.from(run, "latin1").toString(isWide ? "utf16le" : "utf8"));

/** A section of code holds only chance strings. With no sections, code and data may share a segment. */
const mayHoldText = (region: Region) => !isExecutable(region) || !/^\.(text|init|fini|i?plt)/.test(region.name);

/** Returns the string that starts at an address, in quotes, if one does. */
export function findString(image: Image, address: bigint): string | undefined {
  const region = image.findRegion(address);
  const start = region && mayHoldText(region) ? image.slice(address, 3 * LONGEST_SHOWN + 2).toString("latin1") : "";
  const [run, wide] = AT_START.exec(start) ?? [];
  if (run === undefined) return undefined;
  if (start[run.length] !== "\0")
    return run.length >= LONGEST_SHOWN ? `${quoteRun(run, wide !== undefined)}…` : undefined;
  // A small number looks like one letter and its NULs.
  const isNumber = run.length === 1 && (region?.access.includes("w") || start.startsWith("\0\0\0", 1));
  return isNumber ? undefined : quoteRun(run, wide !== undefined);
}

/** Yields a line for each string of four characters or more, with its address, or its offset if it is not loaded. */
export function* listStrings(image: Image): Iterable<string> {
  function* scan(from: number, to: number, name: (offset: number) => string): Iterable<string> {
    for (const { 0: run, 1: narrow, index } of image.bytes.toString("latin1", from, to).matchAll(RUN))
      yield `${name(index)}  ${quoteRun(run, narrow === undefined)}`;
  }
  const scanUnloaded = (from: number, to: number) => scan(from, to, (index) => `offset ${hex(from + index)}`);
  let end = 0;
  for (const region of image.memory.toSorted((a, b) => a.offset - b.offset)) {
    yield* scanUnloaded(end, region.offset);
    end = region.offset + region.size;
    if (mayHoldText(region)) yield* scan(region.offset, end, (index) => hex(region.address + BigInt(index)));
  }
  yield* scanUnloaded(end, image.bytes.length);
}
