import { gist, Refusal } from "@ancalagon/contracts";
import * as v from "valibot";
import { omittable } from "./common.ts";
import { EBCDIC } from "./ebcdic.ts";

/** An argument that names how bytes become text. */
export const Encoding = omittable(
  v.string(),
  'Such as "utf-8", "latin1", "utf-16le" or "cp037" (EBCDIC); the default is the workspace\'s',
);

/** Turns bytes into text and back. A byte order mark is dropped; a byte with no meaning becomes U+FFFD. */
export interface Codec {
  decode(bytes: Buffer): string;
  decodeAll(pieces: AsyncIterable<Buffer> | Iterable<Buffer>): AsyncIterable<string>;
  encode(text: string): Buffer;
}

/** True for any spelling of "utf-8". */
export function isUtf8(encoding: string): boolean {
  return /^utf[-_]?8$/i.test(encoding);
}

/** The usual case, which need not wait for the library of all the others to load. */
const UTF8: Codec = {
  decode: (bytes) => new TextDecoder().decode(bytes),
  encode: (text) => Buffer.from(text),
  async *decodeAll(pieces) {
    const decoder = new TextDecoder();
    for await (const bytes of pieces) yield decoder.decode(bytes, { stream: true });
    yield decoder.decode();
  },
};

async function library() {
  const { default: iconv } = await import("iconv-lite");
  // The first look-up fills `iconv.encodings`.
  if (!iconv.encodingExists("cp037")) Object.assign(iconv.encodings ?? {}, EBCDIC);
  return iconv;
}

/** Why `encoding` cannot be used, if it cannot. */
export async function encodingFault(encoding: string): Promise<string | undefined> {
  const name = JSON.stringify(gist(encoding, 40));
  if (isUtf8(encoding) || (await library()).encodingExists(encoding)) return undefined;
  return (
    `${name} is not a known encoding. Some that are: utf-8, utf-16le, utf-16be, latin1, windows-1252, cp437, ` +
    "shift_jis, and for EBCDIC cp037, cp273, cp500, cp1047 and cp1140."
  );
}

/** The codec called `encoding`. Refuses a name that it does not know. */
export async function codecFor(encoding: string): Promise<Codec> {
  if (isUtf8(encoding)) return UTF8;
  const fault = await encodingFault(encoding);
  if (fault !== undefined) throw new Refusal(fault);
  const iconv = await library();
  return {
    decode: (bytes) => iconv.decode(bytes, encoding),
    encode: (text) => iconv.encode(text, encoding, { addBOM: false }),
    async *decodeAll(pieces) {
      const decoder = iconv.getDecoder(encoding);
      for await (const bytes of pieces) yield decoder.write(bytes);
      yield decoder.end() ?? "";
    },
  };
}
