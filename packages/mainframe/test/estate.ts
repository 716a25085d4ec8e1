import { graphTexts } from "@ancalagon/graph";
import { MAINFRAME } from "../src/index.ts";

/** Returns fixed-format source. A line's first character goes in column 7. */
export const fixed = (lines: string[]) =>
  lines.map((line, index) => `${String(index).padStart(6, "0")}${line.padEnd(66)}PAYROLL1`).join("\n");

/** Returns a free-format program, whose data starts on line 2. Its statements start two lines after that ends. */
export const program = (name: string, data: string[] = [], statements: string[] = []) =>
  [`PROGRAM-ID. ${name}. DATA DIVISION. WORKING-STORAGE SECTION.`, ...data, "PROCEDURE DIVISION.", ...statements].join(
    "\n",
  );

const MARKS = { resolved: "->", possible: "~>", external: "external", unresolved: "unresolved" };

/** Makes a graph. `list` writes the references of some kinds as "line from kind name -> targets", with "…" if there may be more. */
export async function link(files: Record<string, string | string[]>) {
  const texts = Object.entries(files).map(([path, text]) => [path, [text].flat().join("\n")]);
  const graph = await graphTexts(Object.fromEntries(texts), { languages: MAINFRAME });
  const names = new Map(graph.symbols.map(({ id, name }) => [id, name]));
  const list = (kinds: string, path?: string) =>
    graph.references
      .filter((one) => kinds.split(" ").includes(one.kind) && (path === undefined || one.path === path))
      .map(({ line, from, kind, name, status, to, is_open, source }) =>
        [
          line,
          names.get(from),
          kind,
          name,
          MARKS[status],
          to.map((id) => names.get(id)).join(","),
          is_open && "…",
          source && `from ${names.get(source)}`,
        ]
          .filter(Boolean)
          .join(" "),
      );
  const missing = graph.missing.map(({ kind, name, is_system }) => `${kind} ${name}${is_system ? " (system)" : ""}`);
  return { graph, list, missing };
}
