import { isUtf8 as isValidUtf8 } from "node:buffer";
import { gist, Refusal } from "@ancalagon/contracts";
import * as v from "valibot";
import type { Place, Workspace } from "../workspace.ts";
import { omittable } from "./common.ts";
import { EBCDIC } from "./ebcdic.ts";

/** An argument that names how bytes become text. */
export const Encoding = omittable(
  v.string(),
  'Such as "utf-8", "latin1", "utf-16le" or "cp037" (EBCDIC); the default is the workspace\'s',
);

/** Turns bytes into text and back. A byte order mark is dropped; a byte with no meaning becomes U+FFFD. */
export interface Codec {
  /** The encoding that is really used. */
  readonly name: string;
  decode(bytes: Buffer): string;
  decodeAll(pieces: AsyncIterable<Buffer> | Iterable<Buffer>): AsyncIterable<string>;
  encode(text: string): Buffer;
  /** Whether every byte has a meaning, so that any U+FFFD in the text is really written there. */
  isValid(bytes: Buffer): boolean;
}

const normalise = (encoding: string) => encoding.toLowerCase().replaceAll(/[^a-z\d]/g, "");

/** True for any spelling of "utf-8". */
export function isUtf8(encoding: string): boolean {
  return normalise(encoding) === "utf8";
}

function makeUnicodeCodec(name: string, encode: Codec["encode"], isValid: Codec["isValid"]): Codec {
  return {
    name,
    encode,
    isValid,
    decode: (bytes) => new TextDecoder(name).decode(bytes),
    async *decodeAll(pieces) {
      const decoder = new TextDecoder(name);
      for await (const bytes of pieces) yield decoder.decode(bytes, { stream: true });
      yield decoder.decode();
    },
  };
}

const isValidUtf16 = (bytes: Buffer) => bytes.toString("utf16le").isWellFormed();

/** The encodings that a mark can name. They need not wait for the library of all the others to load. */
const UNICODE = new Map(
  [
    makeUnicodeCodec("utf-8", (text) => Buffer.from(text), isValidUtf8),
    makeUnicodeCodec(
      "utf-16le",
      (text) => Buffer.from(text, "utf16le"),
      (bytes) => bytes.length % 2 === 0 && isValidUtf16(bytes),
    ),
    makeUnicodeCodec(
      "utf-16be",
      (text) => Buffer.from(text, "utf16le").swap16(),
      (bytes) => bytes.length % 2 === 0 && isValidUtf16(Buffer.from(bytes).swap16()),
    ),
  ].map((codec) => [normalise(codec.name), codec]),
);

async function library() {
  const { default: iconv } = await import("iconv-lite");
  // The first look-up fills `iconv.encodings`.
  if (!iconv.encodingExists("cp037")) Object.assign(iconv.encodings ?? {}, EBCDIC);
  return iconv;
}

/** Why `encoding` cannot be used, if it cannot. */
export async function encodingFault(encoding: string): Promise<string | undefined> {
  const name = JSON.stringify(gist(encoding, 40));
  if (UNICODE.has(normalise(encoding)) || (await library()).encodingExists(encoding)) return undefined;
  return (
    `${name} is not a known encoding. Some that are: utf-8, utf-16le, utf-16be, latin1, windows-1252, cp437, ` +
    "shift_jis, and for EBCDIC cp037, cp273, cp500, cp1047 and cp1140."
  );
}

/** The codec called `encoding`. Refuses a name that it does not know. */
export async function codecFor(encoding: string): Promise<Codec> {
  const unicode = UNICODE.get(normalise(encoding));
  if (unicode) return unicode;
  const fault = await encodingFault(encoding);
  if (fault !== undefined) throw new Refusal(fault);
  const iconv = await library();
  return {
    name: encoding,
    decode: (bytes) => iconv.decode(bytes, encoding),
    isValid(bytes) {
      const text = iconv.decode(bytes, encoding, { stripBOM: false });
      if (!text.includes("\uFFFD")) return true;
      // Only the encodings that cover all of Unicode can write U+FFFD.
      return /^(utf|ucs|gb18030)/i.test(encoding) && iconv.encode(text, encoding, { addBOM: false }).equals(bytes);
    },
    encode: (text) => iconv.encode(text, encoding, { addBOM: false }),
    async *decodeAll(pieces) {
      const decoder = iconv.getDecoder(encoding);
      for await (const bytes of pieces) yield decoder.write(bytes);
      yield decoder.end() ?? "";
    },
  };
}

/** "hex" and "base64" show bytes and not text. UTF-32 has a mark of its own, which starts as that of UTF-16 does. */
const IGNORES_MARK = /^(hex|base64|utf32|ucs4)/;

/** The codec for a file: the one that its byte order mark names, or else `encoding`, or else the workspace's. */
export async function codecOf(workspace: Workspace, place: Place, encoding?: string | null): Promise<Codec> {
  return codecOfBytes(workspace.fs.readBytes(place.real, { offset: 0, length: 3 }), encoding ?? place.encoding);
}

/** As `codecOf`, for a file whose first bytes are at hand. */
export async function codecOfBytes(start: Buffer, encoding: string): Promise<Codec> {
  const asked = await codecFor(encoding);
  const { getBOMEncoding } = await import("@exodus/bytes/encoding-lite.js");
  const marked = getBOMEncoding(start);
  return marked === null || IGNORES_MARK.test(normalise(encoding)) ? asked : codecFor(marked);
}
