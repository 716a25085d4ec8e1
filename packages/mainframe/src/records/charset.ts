import { findEbcdicPage, Refusal, toOneLine } from "@ancalagon/contracts";

/** A charset reads the text of a data file. */
export interface Charset {
  readonly name: string;
  readonly isEbcdic: boolean;
  /** Returns undefined if some of the bytes have no meaning. */
  decode(bytes: Uint8Array): string | undefined;
  /** Returns a text that sorts as this one does in the file. EBCDIC has letters before digits. */
  collate(text: string): string;
  /** Each of these bytes ends a line. */
  readonly lineEnds: readonly number[];
  readonly space: number;
}

function loadEbcdic(name: string, page: string): Charset {
  const codes = Array.from(page, (character) => character.charCodeAt(0));
  function decode(bytes: Uint8Array): string {
    let text = "";
    for (const byte of bytes) text += String.fromCharCode(codes[byte] ?? 0);
    return text;
  }
  const collate = (text: string) => text.replaceAll(/./gs, (character) => String.fromCharCode(page.indexOf(character)));
  return { name, isEbcdic: true, decode, collate, lineEnds: [0x15, 0x25], space: 0x40 };
}

/** Takes a code page of EBCDIC, or any name that `TextDecoder` knows for an encoding that includes ASCII. */
export function loadCharset(name: string): Charset {
  const page = findEbcdicPage(name);
  if (page) return loadEbcdic(name, page);
  let decoder;
  try {
    decoder = new TextDecoder(name, { ignoreBOM: true });
  } catch (error) {
    const some = "utf-8, latin1, windows-1252, shift_jis, or for EBCDIC cp037, cp273, cp500, cp1047 or cp1140";
    throw new Refusal(`Records cannot be read in ${JSON.stringify(toOneLine(name, 40))}. Give one such as ${some}.`, {
      cause: error,
    });
  }
  if (decoder.encoding.startsWith("utf-16"))
    throw new Refusal("A copybook counts bytes, so its records cannot be in UTF-16.");
  const decode = (bytes: Uint8Array) => {
    const text = decoder.decode(bytes);
    return text.includes("\uFFFD") ? undefined : text;
  };
  return { name, isEbcdic: false, decode, collate: (text) => text, lineEnds: [0x0a], space: 0x20 };
}

/** Returns whether most of some bytes' blanks and digits are EBCDIC's, or undefined if there are too few of either kind to tell. */
export function seemsEbcdic(bytes: Uint8Array): boolean | undefined {
  let [ebcdic, ascii] = [0, 0];
  for (const byte of bytes) {
    if (byte === 0x40 || (byte >= 0xf0 && byte <= 0xf9)) ebcdic++;
    else if (byte === 0x20 || (byte >= 0x30 && byte <= 0x39)) ascii++;
  }
  const [more, fewer] = [Math.max(ebcdic, ascii), Math.min(ebcdic, ascii)];
  return more > bytes.length / 5 && more > fewer * 5 ? ebcdic > ascii : undefined;
}
