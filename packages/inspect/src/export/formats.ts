import { writeCsvFiles, writeWorkbook, type Sheet } from "@ancalagon/pages";
import type { Run } from "@ancalagon/runtime";
import { formatShape } from "../answer/columns.ts";
import { readDocument, type AnswerDocument, type DocumentOptions } from "./document.ts";
import { writeMarkdown } from "./markdown.ts";

const listSheets = ({ parts }: AnswerDocument) => parts.flatMap((part) => (part.kind === "table" ? part.sheet : []));

const listFields = ({ parts }: AnswerDocument) => parts.filter((part) => part.kind === "field");

/** Returns a CSV file for each list of records in the answer, and the names of the fields that are in none. */
export async function exportCsv(run: Run, options: DocumentOptions = {}) {
  const document = await readDocument(run, options);
  return { files: writeCsvFiles(listSheets(document)), omitted: listFields(document).map(({ name }) => name) };
}

/** Returns an .xlsx file with a sheet for each list of records, and one for the rest, which comes first if it has a caveat. */
export async function exportWorkbook(run: Run, options: DocumentOptions = {}): Promise<Uint8Array> {
  const document = await readDocument(run, options);
  const { title, caveats, facts } = document;
  const fields = listFields(document).map(({ name, shape }) => [
    name,
    shape.kind === "value" ? shape.value : formatShape(shape),
  ]);
  const rows = [...caveats.map((line) => ["Caveat", line]), ["Title", title], ...facts, ...fields];
  const about: Sheet = { name: "About", titles: ["About", "This answer"], rows };
  return writeWorkbook(caveats.length > 0 ? [about, ...listSheets(document)] : [...listSheets(document), about]);
}

export async function exportMarkdown(run: Run, options: DocumentOptions = {}): Promise<string> {
  return writeMarkdown(await readDocument(run, options));
}
