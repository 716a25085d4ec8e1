// The graph reads the listings in the view of a program with this. Each is one function, and they call each other by name.
import type { AddedLanguage, AddedSource, Link, LinkedFiles, Outline, SymbolDefinition } from "@ancalagon/graph";

export const EXTENSION = ".disasm";

/** This lies beside the folder of functions, and lists the data that holds their addresses. */
export const POINTERS = `pointers${EXTENSION}`;

const HEADING = /^function (\S+)/;

/** What follows a semicolon or a quote may be any string of the program. */
const LABEL = /^0x[^;<"]*<(import )?([^+>]+)(\+\w+)?>/;
const TRANSFER =
  /^0x[\da-f]+ {2}(?:(?:bnd|notrack) )*(?:(call|bl|blr\w*)|(jmp|b|br\w*)|(j\w+|b\.\w+|[ct]bn?z)) ([^;]*)/;

const splitLines = (text: string) => text.replace(/\n$/, "").split("\n");

function outline(text: string): Outline {
  const lines = splitLines(text);
  const [signature, name] = HEADING.exec(text) ?? [];
  const whole = { start_line: 1, end_line: lines.length };
  if (!signature || !name) return { definitions: [], gaps: text.startsWith("pointers ") ? [] : [whole] };
  const definition = { ...whole, column: 1, name, kind: "function", scope: [], depth: 0, signature, isLocal: false };
  return { definitions: [definition], gaps: [] };
}

/** Returns the reference in a line. A jump to the start of another function is a call that does not come back here. */
function readLine(line: string, find: (name: string) => SymbolDefinition | undefined): Omit<Link, "from" | "line">[] {
  const [, isImport, name, offset] = LABEL.exec(line) ?? [];
  const [, isCall, isJump, isBranch, operand = ""] = TRANSFER.exec(line) ?? [];
  if (name === undefined) return isCall ? [{ kind: "call", name: operand.trim(), status: "unresolved", to: [] }] : [];
  const kind = isCall || (isJump && !offset) ? "call" : isJump || isBranch ? "jump" : "use";
  const target = isImport ? undefined : find(name);
  return [{ kind, name, status: target ? "resolved" : "external", to: target ? [target] : [] }];
}

function link(sources: readonly AddedSource[]): LinkedFiles {
  const read = sources.map(({ path, text }) => ({ path, text, ...outline(text) }));
  const byPath = new Map(read.map(({ path, definitions }) => [path, definitions[0]]));
  const files = read.map(({ path, text, definitions, gaps }) => {
    const folder = path.slice(0, path.lastIndexOf("/") + 1) + (definitions.length > 0 ? "" : "functions/");
    const find = (name: string) => byPath.get(folder + name + EXTENSION);
    const [lines, from = path] = [splitLines(text), definitions[0]];
    const links = lines.flatMap((line, index) =>
      readLine(line, find).map((found) => ({ ...found, from, line: index + 1 })),
    );
    const reason = /^0x[\da-f]+ {2}\.byte /m.test(text) ? "some of its bytes are not instructions" : undefined;
    return { path, reason, lines: lines.length, definitions, gaps, links };
  });
  return { files, storage: new Map(), missing: [], unused: [] };
}

/** Give this to the graph among its `languages`. */
export const DISASSEMBLY: AddedLanguage = {
  name: "disassembly",
  extensions: [EXTENSION],
  ignore_case: false,
  recognises: () => false,
  outline,
  link,
};
