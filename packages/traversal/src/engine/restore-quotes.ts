import { isRefusal, LineEvidence } from "@ancalagon/contracts";
import { decodeFile, findEvidence, type ToolContext, type Verdict } from "@ancalagon/tools";
import * as v from "valibot";

const squeeze = (text: string) => text.replaceAll(/\s+/g, "");

/** Returns the file's own lines for a quote that runs over several of the trimmed ones, if it is found only there. */
function findOriginal(lines: readonly string[], trimmed: readonly string[], quote: string): string | undefined {
  const wanted = squeeze(quote);
  const dense = trimmed.map(squeeze);
  const at = dense.join("").indexOf(wanted);
  if (at === -1 || squeeze(lines.join("")).includes(wanted)) return undefined;
  let reached = 0;
  const touched = dense.map(({ length }) => (reached += length) > at && reached - length < at + wanted.length);
  return lines.slice(touched.indexOf(true), touched.lastIndexOf(true) + 1).join("\n");
}

async function readMember({ workspace }: ToolContext, { path, encoding }: LineEvidence) {
  try {
    const { text } = await decodeFile(workspace, workspace.existing(path, "file"), encoding);
    const lines = workspace.mask(text).split(/\r?\n/);
    return { lines, trimmed: (await import("@ancalagon/mainframe")).dropPadding(path, lines) };
  } catch (error) {
    // The gates that follow say what is wrong with such a citation.
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

/** An ask shows COBOL without its sequence numbers. This hook puts them back into each quote that spans lines. */
export async function restoreQuotes(answer: unknown, ctx: ToolContext): Promise<Verdict> {
  const value: unknown = structuredClone(answer);
  const cited = findEvidence(value).flatMap((found) => (v.is(LineEvidence, found.value) ? [found.value] : []));
  const spanning = cited.filter(({ start_line, end_line }) => end_line > start_line);
  let isChanged = false;
  for (const group of Map.groupBy(spanning, ({ path, encoding }) => `${encoding} ${path}`).values()) {
    const { lines = [], trimmed = [] } = (group[0] && (await readMember(ctx, group[0]))) ?? {};
    for (const evidence of group) {
      const range = [evidence.start_line - 1, evidence.end_line];
      const quote = findOriginal(lines.slice(...range), trimmed.slice(...range), evidence.quote);
      if (quote !== undefined) isChanged = Reflect.set(evidence, "quote", quote);
    }
  }
  return isChanged ? { kind: "rewrite", value } : { kind: "accept" };
}
