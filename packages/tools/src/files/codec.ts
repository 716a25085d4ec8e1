import { isUtf8 } from "node:buffer";
import { findEbcdicPage, Refusal, toOneLine } from "@ancalagon/contracts";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { ResolvedPath, Workspace } from "../workspace/workspace.ts";

/** A codec turns bytes into text and back. It drops a byte order mark, and reads a byte with no meaning as U+FFFD. */
export interface Codec {
  /** This names the encoding that is really used. */
  readonly name: string;
  decode(bytes: Buffer): string;
  decodeAll(pieces: AsyncIterable<Buffer> | Iterable<Buffer>): AsyncIterable<string>;
  encode(text: string): Buffer;
  /** Returns whether every byte has a meaning, so that any U+FFFD in the text is really written there. */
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

/** `toLittleEndian` also turns little-endian bytes back into those of this codec. */
function makeUtf16Codec(name: string, toLittleEndian: (bytes: Buffer) => Buffer): Codec {
  const isValid = (bytes: Buffer) => bytes.length % 2 === 0 && toLittleEndian(bytes).toString("utf16le").isWellFormed();
  return makeUnicodeCodec(name, (text) => toLittleEndian(Buffer.from(text, "utf16le")), isValid);
}

export const UTF8 = makeUnicodeCodec("utf-8", (text) => Buffer.from(text), isUtf8);

/** A byte order mark can name these encodings. They need not wait for the library of all the others to load. */
const UNICODE = new Map([
  ["utf8", UTF8],
  ["utf16le", makeUtf16Codec("utf-16le", (bytes) => bytes)],
  ["utf16be", makeUtf16Codec("utf-16be", (bytes) => Buffer.from(bytes).swap16())],
]);

/** iconv-lite lacks the EBCDIC code pages, so one is added in the form of its own single-byte encodings. */
async function loadIconv(encoding: string) {
  const { default: iconv } = await import("iconv-lite");
  const [name, chars] = [normalise(encoding), findEbcdicPage(normalise(encoding))];
  // The first look-up fills `iconv.encodings`.
  if (chars && !iconv.encodingExists(encoding))
    Object.assign(iconv.encodings ?? {}, { [name]: { type: "_sbcs", chars } });
  return iconv;
}

/** Says why `encoding` cannot be used, if it cannot. */
export async function findEncodingFault(encoding: string): Promise<string | undefined> {
  const name = JSON.stringify(toOneLine(encoding, 40));
  if (UNICODE.has(normalise(encoding)) || (await loadIconv(encoding)).encodingExists(encoding)) return undefined;
  return (
    `${name} is not a known encoding. Some that are: utf-8, utf-16le, utf-16be, latin1, windows-1252, cp437, ` +
    "shift_jis, and for EBCDIC cp037, cp273, cp500, cp1047 and cp1140."
  );
}

/** Returns the codec called `encoding`, and refuses a name that it does not know. */
export async function loadCodec(encoding: string): Promise<Codec> {
  const unicode = UNICODE.get(normalise(encoding));
  if (unicode) return unicode;
  const fault = await findEncodingFault(encoding);
  if (fault !== undefined) throw new Refusal(fault);
  const iconv = await loadIconv(encoding);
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

/** Returns the codec that a file's byte order mark names, given its first bytes. */
export function findMarkedCodec(start: Buffer): Codec | undefined {
  return UNICODE.get(normalise(getBOMEncoding(start) ?? ""));
}

/** "hex" and "base64" show bytes and not text. UTF-32 has a mark of its own, which starts as that of UTF-16 does. */
const IGNORES_MARK = /^(hex|base64|utf32|ucs4)/;

/** Returns the codec that a file's byte order mark names, or else `encoding`, or else the workspace's. */
export async function chooseCodec(workspace: Workspace, place: ResolvedPath, encoding?: string | null): Promise<Codec> {
  return chooseCodecByStart(workspace.fs.readBytes(place.real, { offset: 0, length: 3 }), encoding ?? place.encoding);
}

/** Does as `chooseCodec` does, for a file whose first bytes are at hand. */
export async function chooseCodecByStart(start: Buffer, encoding: string): Promise<Codec> {
  const asked = await loadCodec(encoding);
  return IGNORES_MARK.test(normalise(encoding)) ? asked : (findMarkedCodec(start) ?? asked);
}

/** Returns how much of `bytes` is valid, given that its end may cut a character short, or undefined if it is not. */
export function measureValid(codec: Codec, bytes: Buffer): number | undefined {
  const ends = [0, 1, 2, 3].map((cut) => Math.max(0, bytes.length - cut));
  return ends.find((end) => codec.isValid(bytes.subarray(0, end)));
}

/** Passes a file's pieces on, and calls `onInvalid` once if they are not valid. A character may span two. */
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
      const end = measureValid(codec, bytes);
      rest = end === undefined ? undefined : bytes.subarray(end);
      if (!rest) onInvalid();
    }
    yield piece;
  }
  if (rest?.length) onInvalid();
}

/**
 * Decodes a file as UTF-8, unless its byte order mark says otherwise, and refuses one that is not valid. The `encode`
 * that it returns keeps the file's encoding and its mark.
 */
export function decodeExactly(bytes: Buffer, shown: string) {
  const marked = findMarkedCodec(bytes);
  const codec = marked ?? UTF8;
  if (!codec.isValid(bytes)) throw new Refusal(`${shown} is not valid ${codec.name.toUpperCase()} text.`);
  return { text: codec.decode(bytes), encode: (text: string) => codec.encode(marked ? `\uFEFF${text}` : text) };
}
