import { Count, formatCount, Ordinal, Refusal } from "@ancalagon/contracts";
import * as v from "valibot";
import { Encoding, omittable, Path } from "../core/argument-schemas.ts";
import { defineTool } from "../core/define-tool.ts";
import { recordRead } from "./access-records.ts";
import { chooseCodec, type Codec } from "./codec.ts";

const ROW = 16;
const DEFAULT_LENGTH = 256;
const MOST_LENGTH = 16_384;

const makePrintable = (text: string) => text.replaceAll(/[\p{C}\p{Zl}\p{Zp}\uFFFD]/gu, ".");

/** Returns rows of offset, hex and text, and then all the text together. */
export async function dumpBytes(bytes: Buffer, offset: number, codec: Codec): Promise<string> {
  const rows = Array.from({ length: Math.ceil(bytes.length / ROW) }, (_, row) =>
    bytes.subarray(row * ROW, (row + 1) * ROW),
  );
  // One decoder runs through all the rows, because a character may lie across two.
  const texts: string[] = [];
  for await (const text of codec.decodeAll(rows)) texts.push(makePrintable(text));
  const end = offset + bytes.length;
  const lines = rows.map((row, index) => {
    const hex = row.toString("hex").replaceAll(/..(?!$)/g, "$& ");
    return `${String(offset + index * ROW).padStart(String(end).length)}  ${hex.padEnd(ROW * 3)} |${texts[index]}|`;
  });
  return [...lines, `Text: ${texts.join("")}`].join("\n");
}

export const readBytes = defineTool({
  name: "read_bytes",
  description:
    "Read a range of bytes, for binaries and records that have no lines. " +
    "Each row has its decimal offset, its hex and its text, where a dot stands for what cannot be printed.",
  effect: "none",
  input: v.object({
    path: Path,
    offset: omittable(Count, "The first byte, counting from 0"),
    length: omittable(Ordinal, `How many bytes; the default is ${DEFAULT_LENGTH}`),
    encoding: Encoding,
  }),
  async run(args, { workspace }) {
    const place = workspace.existing(args.path, "file");
    const { size } = place.stat;
    const codec = await chooseCodec(workspace, place, args.encoding);
    const [offset, wanted] = [args.offset ?? 0, args.length ?? DEFAULT_LENGTH];
    if (offset >= size) throw new Refusal(`${place.shown} has only ${formatCount(size, "byte")}.`);
    const bytes = workspace.fs.readBytes(place.real, { offset, length: Math.min(wanted, MOST_LENGTH) });
    recordRead(workspace, place);

    const end = offset + bytes.length;
    const cut = wanted > bytes.length && end < size ? ` One call reads no more; go on with offset ${end}.` : "";
    return `${await dumpBytes(bytes, offset, codec)}\n[Bytes ${offset}-${end - 1} of ${size}.${cut}]`;
  },
});
