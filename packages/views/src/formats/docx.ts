import { errorMessage } from "@ancalagon/fs";
import mammoth from "mammoth";
import * as v from "valibot";
import { readWhole, textFile, type Part, type Source } from "../converter.ts";
import { describeBomb } from "../limits.ts";
import { convert as listMembers } from "./zip.ts";

/** These are the parts of the library's tree that hold text. Its own raw text drops line breaks, rows and notes. */
interface Element {
  readonly type: string;
  readonly value?: unknown;
  readonly children?: readonly Element[];
}

const Element: v.GenericSchema<Element> = v.looseObject({
  type: v.string(),
  children: v.optional(v.array(v.lazy(() => Element))),
});
const Body = v.object({ body: v.array(Element) });

const Document = v.object({
  children: v.array(Element),
  comments: v.array(Body),
  notes: v.object({ resolve: v.function() }),
});

function writeDocument(tree: v.InferInput<typeof Document>): string {
  const { children, comments } = tree;
  const notes: string[] = [];
  const writeAll = (elements: readonly Element[] = []) => elements.map(write).join("");

  function write(element: Element): string {
    const { type, value, children: inner = [] } = element;
    if (type === "text") return String(value);
    if (type === "tab") return "\t";
    if (type === "break") return "\n";
    if (type === "paragraph") return `${writeAll(inner)}\n`;
    if (type === "tableRow") return `${inner.map((cell) => write(cell).trim().replaceAll("\n", " ")).join(" | ")}\n`;
    if (type !== "noteReference") return writeAll(inner);
    const note = v.safeParse(Body, tree.notes.resolve(element));
    return `[${notes.push(note.success ? writeAll(note.output.body).trim() : "")}]`;
  }
  const text = writeAll(children);
  const asides = [
    ...notes.map((note, index) => `[${index + 1}] ${note}\n`),
    ...comments.map(({ body }) => `Comment: ${writeAll(body).trim()}\n`),
  ];
  return asides.length > 0 ? `${text}\n${asides.join("")}` : text;
}

export async function* convert(source: Source): AsyncIterable<Part> {
  const buffer = readWhole(source);
  if (buffer[0] === 0xd0) throw new Error("it is encrypted, or in Word's older format");
  let size = 0;
  for await (const part of listMembers(source)) if (part.kind === "file") size += part.size ?? 0;
  if (size > source.mostBytes) throw new Error(describeBomb(source.mostBytes));

  let text = "";
  function transformDocument(tree: object): object {
    v.assert(Document, tree);
    text = writeDocument(tree);
    // No HTML is wanted.
    return { ...tree, children: [] };
  }
  await mammoth.convertToHtml({ buffer }, { transformDocument }).catch((error: unknown) => {
    throw new Error(`it is damaged, or not a Word document (${errorMessage(error)})`, { cause: error });
  });
  yield textFile("text.txt", text);
  yield {
    kind: "note",
    text: "Page headers and footers, pictures, the numbers of lists and deleted text are not included.",
  };
}
