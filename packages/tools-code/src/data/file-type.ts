import { formatCount } from "@ancalagon/contracts";
import { defineTool, findMarkedCodec, loadCodec, measureValid, Path, pointToView, recordRead } from "@ancalagon/tools";
import * as v from "valibot";

const SAMPLE = 2 ** 16;

/** These are tried when a file is not clean UTF-8. */
const ENCODINGS = ["utf-16le", "utf-16be", "latin1", "cp037"];

const LINE_ENDINGS = { CRLF: /\r\n/, LF: /(?<!\r)\n/, CR: /\r(?!\n|$)/ };

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

function describeLines(text: string): string {
  const endings = Object.entries(LINE_ENDINGS).filter(([, ending]) => ending.test(text));
  if (endings.length === 0) return "no line breaks";
  const longest = text.split(/\r\n?|\n/).reduce((most, line) => Math.max(most, line.length), 0);
  return `${endings.map(([name]) => name).join(" and ")} line endings, longest line ${longest}`;
}

async function tryEncoding(sample: Buffer, encoding: string) {
  const codec = await loadCodec(encoding);
  const decoded = codec.decode(sample);
  // A sample may end inside a character.
  const text = sample.length < SAMPLE ? decoded : decoded.slice(0, -3);
  const isValid = sample.length < SAMPLE ? codec.isValid(sample) : measureValid(codec, sample) !== undefined;
  // Source code and records mostly hold these characters, so their share is near 1 in the right encoding.
  const plain = count(text, /[\t\n\r a-zA-Z\d.,;()=-]/g) / text.length;
  const odd = count(text, /[^\P{Cc}\t\n\r\f]/gu) + (isValid ? 0 : count(text, /\uFFFD/g));
  return { encoding, text, plain, odd, score: plain - odd / text.length };
}

async function describeText(sample: Buffer): Promise<string | undefined> {
  const marked = findMarkedCodec(sample);
  const first = await tryEncoding(sample, marked?.name ?? "utf-8");
  if (first.odd === 0) return `${first.encoding} text, ${describeLines(first.text)}`;
  const others = await Promise.all((marked ? [] : ENCODINGS).map((encoding) => tryEncoding(sample, encoding)));
  const [best] = [first, ...others].filter(({ plain }) => plain >= 0.5).toSorted((a, b) => b.score - a.score);
  if (!best) return undefined;
  const encoding = best.encoding === "cp037" ? "cp037 (EBCDIC)" : best.encoding;
  return `probably ${encoding} text${best.odd > 0 ? " mixed with binary data" : ""}, ${describeLines(best.text)}`;
}

export const fileType = defineTool({
  name: "file_type",
  description: "Say what a file is by its content: a known format, or text with its likely encoding and line endings.",
  effect: "none",
  input: v.object({ path: Path }),
  async run({ path }, { workspace }) {
    const { fileTypeFromBuffer } = await import("file-type");
    const place = workspace.existing(path, "file");
    const { size } = place.stat;
    const sample = workspace.fs.readBytes(place.real, { offset: 0, length: SAMPLE });
    recordRead(workspace, place);
    if (size === 0) return `${place.shown}: empty`;
    const format = await fileTypeFromBuffer(sample);
    const asText = await describeText(sample);
    // The mark of UTF-16 also passes for the start of an MPEG audio frame.
    const isMistaken = asText !== undefined && findMarkedCodec(sample) && format?.mime.startsWith("audio/");
    const found = [format && !isMistaken && `${format.ext} (${format.mime})`, asText].filter(Boolean);
    const judged = size > SAMPLE ? " Judged by its first 64 KiB." : "";
    const start = sample.toString("hex", 0, 8).replaceAll(/..(?!$)/g, "$& ");
    const view = pointToView(workspace, place);
    return `${place.shown}: ${found.join("; ") || "binary data of no known format"}. ${formatCount(size, "byte")}, starting ${start}.${judged}${view ? ` ${view}` : ""}`;
  },
});
