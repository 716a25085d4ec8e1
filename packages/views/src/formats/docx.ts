import { DISK } from "@ancalagon/fs";
import { Parser } from "htmlparser2";
import { textFile, type Part, type Pieces, type Source } from "../converter.ts";
import { describeBomb } from "../limits.ts";
import { convert as listMembers } from "./zip.ts";

const WITH_TEXT = /^word\/(document|footnotes|endnotes|comments|header|footer)(\d*)\.xml$/;

/** These hold a second copy of a text, its former place, or the tab stops of a paragraph. */
const PASSED_OVER = new Set(["Fallback", "moveFrom", "tabs"]);

/** An element of each name starts, or ends, with this text. Inside a table's cell, a line break is a space. */
const OPENINGS: Readonly<Record<string, string>> = {
  tab: "\t",
  br: "\n",
  cr: "\n",
  noBreakHyphen: "-",
  sym: "\uFFFD",
  oMath: "[equation: ",
  sup: "^",
  sub: "_",
  den: "/",
};
const CLOSINGS: Readonly<Record<string, string>> = { p: "\n", oMath: "]" };

/** This is told of each element of one part of a document, and keeps the text. */
class TextWriter {
  readonly pieces: string[] = [];
  hasEmbedded = false;
  readonly #open: string[] = [];
  /** These count the open elements that are passed over, and the open cells. */
  #hidden = 0;
  #cells = 0;
  #isRaised = false;

  onopentag(tag: string, attributes: Readonly<Record<string, string>>): void {
    const name = tag.slice(tag.indexOf(":") + 1);
    this.#open.push(name);
    this.#hidden += Number(PASSED_OVER.has(name));
    this.#cells += Number(name === "tc");
    this.hasEmbedded ||= name === "altChunk" || name === "OLEObject" || name === "chart" || name === "relIds";
    if (name === "vertAlign") this.#isRaised = attributes["w:val"] === "superscript";
    if (/^((foot|end)note|comment)(Reference)?$/.test(name) && !attributes["w:type"])
      this.#add(`[${name.replace("Reference", "")} ${attributes["w:id"]}]${name.endsWith("Reference") ? "" : " "}`);
    else this.#add(name === "t" && this.#isRaised ? "^" : Object.hasOwn(OPENINGS, name) ? OPENINGS[name] : "");
  }

  ontext(text: string): void {
    if (this.#open.at(-1) === "t") this.#add(text);
  }

  onclosetag(): void {
    const name = this.#open.pop() ?? "";
    this.#add(Object.hasOwn(CLOSINGS, name) ? CLOSINGS[name] : "");
    this.#hidden -= Number(PASSED_OVER.has(name));
    this.#cells -= Number(name === "tc");
    if (name === "r") this.#isRaised = false;
    if (name === "tc") this.#add("| ");
    if (name === "tr") this.#add("\n");
  }

  #add(text = ""): void {
    if (this.#hidden === 0 && text !== "") this.pieces.push(this.#cells > 0 ? text.replaceAll("\n", " ") : text);
  }
}

async function readText(xml: Pieces) {
  const [writer, decoder] = [new TextWriter(), new TextDecoder()];
  const parser = new Parser(writer, { xmlMode: true });
  for await (const piece of xml) parser.write(decoder.decode(Buffer.from(piece), { stream: true }));
  parser.end();
  return { text: writer.pieces.join("").replaceAll(" | \n", "\n"), hasEmbedded: writer.hasEmbedded };
}

export async function* convert(source: Source): AsyncIterable<Part> {
  if (DISK.readBytes(source.path, { offset: 0, length: 2 }).toString() !== "PK")
    throw new Error("it is encrypted, or in Word's older format");
  let [size, hasBody] = [0, false];
  for await (const part of listMembers(source)) {
    const [, kind, number] = WITH_TEXT.exec(part.path) ?? [];
    if (kind === undefined) continue;
    if (part.kind === "left out") throw new Error(part.why);
    if ((size += part.size ?? 0) > source.mostBytes) throw new Error(describeBomb(source.mostBytes));
    const { text, hasEmbedded } = await readText(await part.read());
    const path = kind === "document" ? "text.txt" : `${kind}${number}.txt`;
    hasBody ||= kind === "document";
    if (kind === "document" || text.trim() !== "") yield textFile(path, text);
    if (hasEmbedded) yield { kind: "left out", path, why: "it has a chart, a diagram or another file inside it" };
  }
  if (!hasBody) throw new Error("it is not a Word document");
  yield {
    kind: "note",
    text: "Pictures, the numbers of lists, deleted text and most of an equation's layout are not included.",
  };
}
