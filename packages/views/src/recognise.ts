import { COMPANION_ENDINGS, isDatabase } from "./sqlite/database.ts";

/** Returns up to so many of a file's first bytes. */
export type ReadStart = (length: number) => Buffer;

/** This is all that is known of a format outside the helper process. */
export interface Format {
  readonly name: string;
  /** This completes "The file's view holds …". */
  readonly holds: string;
  /** `start` is the file's first bytes, one character each, and `name` is in lower case. */
  recognises(start: string, name: string, read: ReadStart): boolean;
  /** Returns whether the converter also needs the file `other`, which lies beside `name` and is of its `findFamily`. */
  needs?(this: void, name: string, other: string): boolean;
}

/** Returns the start that a file's name shares with those of its companions. */
export const findFamily = (name: string) => name.replace(/(?<=.)[$.-].*/s, "");

const START_BYTES = 4096;

/** No format is told by more of a file than this. */
export const SAMPLE_BYTES = 2 ** 16;

/** People and formatters write lines of a quarter of this length, and minifiers of twice it or more. */
const MINIFIED_LINE = 200;

function isMinified(name: string, read: ReadStart): boolean {
  if (/[.-]min\.[cm]?js$/.test(name)) return true;
  const sample = read(SAMPLE_BYTES).toString("latin1");
  // The source map of a readable file is one long line too.
  const lines = sample.split("\n").filter((line) => !line.startsWith("//#"));
  const count = (some: readonly string[]) => some.reduce((sum, line) => sum + line.length, 0);
  return count(lines.filter((line) => line.length > MINIFIED_LINE)) > count(lines) / 2;
}

function isPortableExecutable(start: string): boolean {
  if (!start.startsWith("MZ") || start.length < 64) return false;
  const header = Buffer.from(start.slice(60, 64), "latin1").readUInt32LE();
  return start.startsWith("PE\0\0", header);
}

const isZip = (start: string) => start.startsWith("PK\x03\x04") || start.startsWith("PK\x05\x06");

/** The oldest format has no mark, and is known by its name and the look of its checksum. */
export const isTar = (start: string, name: string) =>
  /^ustar(\0| {2}\0)/.test(start.slice(257)) ||
  (/\.(tar|tgz|tar\.gz)$/i.test(name) && /^[ \d]{6}\0/.test(start.slice(148)));

/** A class's source holds that of the classes inside it, whose files are named after it. */
const isInside = (outer: string, inner: string) =>
  inner.endsWith(".class") && outer.endsWith(".class") && inner.startsWith(`${outer.slice(0, -".class".length)}$`);

const PROGRAM = "its imports, strings and disassembled functions";

/** The first that recognises a file takes it. Each has a converter of its name in view-helper.ts. */
export const FORMATS = [
  {
    name: "docx",
    holds: "its text",
    // An encrypted document is not a zip, and its converter says so.
    recognises: (start, name) => /\.do[ct][xm]$/.test(name) && (isZip(start) || start.startsWith("\xd0\xcf\x11\xe0")),
  },
  {
    name: "zip",
    holds: "its members",
    // A jar may have a script ahead of it that starts it.
    recognises: (start, name) => isZip(start) || (/\.[jw]ar$/.test(name) && start.startsWith("#!")),
  },
  { name: "gzip", holds: "its content, unpacked", recognises: (start) => start.startsWith("\x1f\x8b\x08") },
  {
    name: "tar",
    holds: "its members",
    recognises: isTar,
  },
  {
    name: "class",
    holds: "its decompiled source, as a .java file of the same name",
    // A program for macOS may start the same, but has a small count where a class has its version.
    recognises: (start) => start.startsWith("\xca\xfe\xba\xbe") && start.charCodeAt(7) >= 45,
    needs: (name, other) => isInside(name, other) || isInside(other, name),
  },
  { name: "elf", holds: PROGRAM, recognises: (start) => start.startsWith("\x7fELF") },
  { name: "pe", holds: PROGRAM, recognises: isPortableExecutable },
  {
    name: "sqlite",
    holds: "its schema and rows",
    recognises: isDatabase,
    needs: (name, other) => COMPANION_ENDINGS.some((ending) => other === name + ending),
  },
  { name: "pdf", holds: "the text of its pages", recognises: (start) => start.startsWith("%PDF-") },
  {
    name: "javascript",
    holds: "its source, formatted",
    recognises: (_, name, read) => /\.[cm]?js$/.test(name) && isMinified(name, read),
  },
] as const satisfies readonly Format[];

export type FormatName = (typeof FORMATS)[number]["name"];

export function recognise<F extends Format>(formats: readonly F[], name: string, read: ReadStart): F | undefined {
  const start = read(START_BYTES).toString("latin1");
  return formats.find((format) => format.recognises(start, name.toLowerCase(), read));
}
