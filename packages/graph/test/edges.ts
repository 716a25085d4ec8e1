import { graphTexts } from "../src/index.ts";

const MARKS = { resolved: "->", possible: "~>", external: "external", unresolved: "unresolved" };

/** Writes each reference of some kinds as "from -> to", with "~>" if it is only possible. Ids lose the first file's path. */
export async function listEdges(files: Record<string, string>, kinds = ["call"], options = {}) {
  const { references } = await graphTexts(files, options);
  const shorten = (id: string) => id.replace(`${Object.keys(files)[0]}#`, "");
  return references
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ from, name, status, to }) => `${shorten(from)} ${MARKS[status]} ${to.map(shorten).join(", ") || name}`);
}
