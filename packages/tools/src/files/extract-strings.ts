import { Count, formatCount, Ordinal, Refusal } from "@ancalagon/contracts";
import * as v from "valibot";
import { Encoding, omittable, Path } from "../core/argument-schemas.ts";
import { defineTool } from "../core/define-tool.ts";
import { recordRead } from "./access-records.ts";
import { chooseCodec, loadCodec, UTF8, type Codec } from "./codec.ts";

const WINDOW = 32 * 2 ** 20;
const MOST_STRINGS = 500;
const LONGEST = 1000;

const ASCII = String.fromCodePoint(9, ...Array.from({ length: 95 }, (_, index) => 32 + index));
const BEYOND_ASCII = String.raw`\xc2[\xa1-\xbf]|[\xc3-\xdf][\x80-\xbf]|[\xe1-\xec][\x80-\xbf]{2}`;

/** Returns a pattern for one printable character of an encoding, in bytes that are held as one character each. */
function makeCharacterPattern(codec: Codec): string {
  const escape = (bytes: Iterable<number>) =>
    Buffer.from([...bytes])
      .toString("hex")
      .replaceAll(/../g, String.raw`\x$&`);
  const printable = `[${escape(codec.encode(ASCII).filter((byte) => byte !== 0))}]`;
  // In UTF-16 and UTF-32 the byte of a letter has NULs beside it.
  const plain = [...codec.encode("A")].map((byte) => (byte === 0 ? escape([0]) : printable)).join("");
  return codec === UTF8 ? `${plain}|${BEYOND_ASCII}` : plain;
}

function scan(bytes: Buffer, pattern: RegExp, show: (start: number, end: number) => string[], isLast: boolean) {
  const lines: string[] = [];
  for (const { 0: run, index } of bytes.toString("latin1").matchAll(pattern)) {
    const end = index + run.length;
    if (lines.length === MOST_STRINGS || (end === bytes.length && !isLast)) return { lines, scanned: index };
    lines.push(...show(index, end));
  }
  return { lines, scanned: bytes.length };
}

export const extractStrings = defineTool({
  name: "extract_strings",
  description:
    "List the runs of printable characters in a binary file, each after its decimal byte offset. " +
    'Windows programs keep many as "utf-16le".',
  effect: "none",
  input: v.object({
    path: Path,
    min_length: omittable(v.pipe(Ordinal, v.maxValue(LONGEST)), "The shortest run to list; the default is 4"),
    containing: omittable(v.string(), "Only runs that hold this text, in any letter case"),
    offset: omittable(Count, "The byte to start from"),
    encoding: Encoding,
  }),
  async run(args, { workspace }) {
    const place = workspace.existing(args.path, "file");
    const { size } = place.stat;
    const offset = args.offset ?? 0;
    if (offset > size) throw new Refusal(`${place.shown} has only ${formatCount(size, "byte")}.`);
    // A binary holds strings in several encodings, and may start like a byte order mark by chance.
    const codec = await (args.encoding ? loadCodec(args.encoding) : chooseCodec(workspace, place));
    const bytes = workspace.fs.readBytes(place.real, { offset, length: Math.min(WINDOW, size - offset) });
    recordRead(workspace, place);

    const wanted = (args.containing ?? "").toLowerCase();
    const show = (start: number, end: number) => {
      const text = codec.decode(bytes.subarray(start, end));
      return text.toLowerCase().includes(wanted) ? [`${offset + start}\t${text}`] : [];
    };
    const pattern = new RegExp(`(?:${makeCharacterPattern(codec)}){${args.min_length ?? 4},${LONGEST}}`, "g");
    const { lines, scanned } = scan(bytes, pattern, show, offset + bytes.length === size);
    const next = offset + scanned;
    const rest = next < size ? [`[Stopped at byte ${next} of ${size}. Go on with offset ${next}.]`] : [];
    return [lines.join("\n") || `No such strings as ${codec.name}.`, ...rest].join("\n");
  },
});
