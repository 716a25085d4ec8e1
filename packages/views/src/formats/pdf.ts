import { extractText, getDocumentProxy } from "unpdf";
import { readWhole, refuseDamaged, textFile, type Part, type Source } from "../converter.ts";

/** These warnings cost no text. */
const HARMLESS = /standardFontDataUrl|TT: |Indexing all PDF objects/;

/** The library goes on after a font or a stream that it cannot read, and says so only on the console. */
async function readPages(bytes: Buffer, warnings: string[]): Promise<string[]> {
  const { warn } = console;
  console.warn = (text) => void warnings.push(String(text));
  try {
    return (await extractText(await getDocumentProxy(new Uint8Array(bytes), { verbosity: 1 }))).text;
  } catch (error) {
    const isLocked = error instanceof Error && error.name === "PasswordException";
    throw isLocked ? new Error("it is encrypted", { cause: error }) : refuseDamaged(error);
  } finally {
    console.warn = warn;
  }
}

export async function* convert(source: Source): AsyncIterable<Part> {
  const bytes = readWhole(source);
  // The library would give the pages that it can still find, and not say that others are lost.
  if (!bytes.subarray(-(2 ** 16)).includes("%%EOF"))
    throw new Error("it is cut off (the mark at a PDF's end is missing)");
  const warnings: string[] = [];
  const pages = await readPages(bytes, warnings);
  if (warnings.some((warning) => !HARMLESS.test(warning)))
    yield { kind: "left out", path: "", why: "some of its text is damaged, or in a font whose encoding is not known" };
  for (const [index, text] of pages.entries()) {
    const path = `page-${String(index + 1).padStart(String(pages.length).length, "0")}.txt`;
    if (text.trim() === "") yield { kind: "left out", path, why: "it has no text, so it is blank or a picture" };
    else yield textFile(path, `${text.replaceAll("\0", "\uFFFD")}\n`);
  }
}
