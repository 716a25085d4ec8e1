import { isUtf8 as isValidUtf8 } from "node:buffer";
import { gist, Refusal } from "@ancalagon/contracts";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import * as v from "valibot";
import type { Place, Workspace } from "../workspace/workspace.ts";
import { EBCDIC } from "./ebcdic.ts";

/** An argument that names how bytes become text. */
export const Encoding = v.nullish(
  v.pipe(
    v.string(),
    v.description('Such as "utf-8", "latin1", "utf-16le" or "cp037" (EBCDIC); the default is the workspace\'s'),
  ),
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

export const UTF8 = makeUnicodeCodec("utf-8", (text) => Buffer.from(text), isValidUtf8);

/** The encodings that a mark can name. They need not wait for the library of all the others to load. */
const UNICODE = new Map(
  [
    UTF8,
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

/** The codec that a file's byte order mark names, given its first bytes. */
export function findMarkedCodec(start: Buffer): Codec | undefined {
  return UNICODE.get(normalise(getBOMEncoding(start) ?? ""));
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
  return IGNORES_MARK.test(normalise(encoding)) ? asked : (findMarkedCodec(start) ?? asked);
}

/** Passes a file's pieces on, and calls `onInvalid` once if they are not valid. A character may lie across two pieces. */
export async function* checkPieces(
  codec: Codec,
  pieces: AsyncIterable<Buffer> | Iterable<Buffer>,
  onInvalid: () => void,
): AsyncIterable<Buffer> {
  // This is the start of a character that the last piece cut. It is undefined once there is nothing more to learn.
  let rest: Buffer | undefined = Buffer.alloc(0);
  for await (const piece of pieces) {
    if (rest) {
      const bytes: Buffer = rest.length === 0 ? piece : Buffer.concat([rest, piece]);
      const ends = [0, 1, 2, 3].map((cut) => Math.max(0, bytes.length - cut));
      const end = ends.find((at) => codec.isValid(bytes.subarray(0, at)));
      rest = end === undefined ? undefined : bytes.subarray(end);
      if (!rest) onInvalid();
    }
    yield piece;
  }
  if (rest?.length) onInvalid();
}

/** A file's text, and the way back to bytes that keeps its encoding and its byte order mark. */
export interface Editable {
  readonly text: string;
  encode(this: void, text: string): Buffer;
}

/** Decodes a file that is UTF-8 unless its byte order mark says otherwise. Refuses one that would not survive the way back. */
export function decodeExactly(bytes: Buffer, shown: string): Editable {
  const marked = findMarkedCodec(bytes);
  const codec = marked ?? UTF8;
  if (!codec.isValid(bytes)) throw new Refusal(`${shown} is not valid ${codec.name.toUpperCase()} text.`);
  return { text: codec.decode(bytes), encode: (text) => codec.encode(marked ? `\uFEFF${text}` : text) };
}
