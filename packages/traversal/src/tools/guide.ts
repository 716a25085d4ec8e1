import { GRAMMARS } from "@ancalagon/graph/query";

/** A test runs this example. */
const EXAMPLE = `import { defineTraversal, Evidence } from "@ancalagon/traversal";
import * as v from "valibot";

const Place = v.object({ name: v.string(), path: v.string(), start_line: v.number(), end_line: v.number() });
const Verdict = v.object({ writes_files: v.boolean(), evidence: Evidence });

export default defineTraversal({
  input: v.object({ folder: v.string() }),
  answer: v.array(v.object({ ...Place.entries, verdict: v.nullable(Verdict) })),
  touchpoints: {
    writes: {
      input: Place,
      answer: Verdict,
      instructions: "Does this function write to a file? Quote the line that decides it.",
      show: ({ path, start_line, end_line }) => [{ path, start_line, end_line }],
    },
  },
  async walk({ folder }, { outline, askAll }) {
    const places = (await outline(folder, ["*.py"])).filter(({ kind }) => kind === "function");
    const replies = await askAll("writes", places);
    return replies.map((reply, i) => ({ ...places[i], verdict: reply.kind === "answered" ? reply.answer : null }));
  },
});`;

/** A test runs this one too. */
const BOTTOM_UP = `  const described = await askBottomUp("describe", await graph(folder, ["*.c", "*.h"]), ({ symbols, callees }) => ({
    functions: symbols.map(({ name, path, start_line, end_line }) => ({ name, path, start_line, end_line })),
    callees: callees.map(({ symbol, reply }) => ({ name: symbol.name, does: reply.kind === "answered" ? reply.answer.purpose : "unknown" })),
  }));`;

/** This tells a model all that it needs in order to write a traversal. */
export const GUIDE = `A traversal is a TypeScript program that walks a big structure by itself, and asks a model only at declared touch points. Write one when there are more items than you could read. Let code find and count; ask only what takes judgement.

${EXAMPLE}

walk's second argument has these, all async:
- files(folder, globs?): the paths of all files below it. list(folder): [{ name, path, kind }]. A view, such as "app.jar!" or "bin/tool!/functions", is a folder too.
- read(path, { encoding?, offset?, length? }?): text. bytes(path, { offset?, length? }?): a Uint8Array.
- outline(folderOrFile, globs?): [{ path, name, kind, scope, signature, start_line, end_line }] for each definition, nested ones too; kind is "function", "method", "class" and so on. search(pattern, folderOrFile, globs?): [{ path, start_line, end_line, text }] for an ast-grep pattern such as "open($$$)".
- graph(folder, globs?): { files, symbols, references }. Never resolve names yourself. A symbol is { id, kind, name, scope, path, start_line, end_line }. A reference is { kind, from, name, path, line, status, to }: kind is "call", "use", "import" or "inherit", and on a mainframe also "jump", "transfer", "run", "read", "write" or "move"; from is the id of the function around it; to is a list of ids; status is "resolved", "possible", "external" or "unresolved". A call may lead to a macro, which has references of its own.
  Call outline, search and graph once for a folder, not once a file. They parse ${GRAMMARS.join(", ")}, and all but search also COBOL, JCL, CICS definitions, BMS and .disasm; leave other files out with globs, or the result is partial. A mainframe's graph also has missing and unused members.
- recordLayout(copybook, { record? }?): [{ name, offset, size, type, fields }]. for await (const { number, fields } of readRecords(path, copybook, { record?, encoding?, start?, count?, where? }?)) streams a data file of any size: fields["ACCT-ID"] is { value, offset, length }, where value is text, also for a number, or null if it is invalid.
- ask(touchpoint, input) and askAll(touchpoint, inputs): each reply is { kind: "answered", answer } or { kind: "unanswered", reason }. Handle both.
- askBottomUp(touchpoint, graph, makeInput): asks about each function after those that it calls, and about the functions of a cycle together. It gives [{ symbols, reply }]. Return undefined from makeInput to pass over a group:
${BOTTOM_UP}
If code can answer alone, leave touchpoints out.

Each ask is a separate agent that sees only the instructions, the input and the numbered lines from show. Pass source through show, not through the input: it is then counted as covered, and can be cited as Evidence ({ path, start_line, end_line, quote }). A range in show may be bytes instead: { path, offset, length }. With share: 10 in a touch point, up to ten small asks go to one agent, which costs less. Asks that are awaited together run in parallel; never await them one by one in a loop.
The walk runs again from the top after each round of asks, so it must be deterministic. It has no clock, randomness, console, network or writes, and no imports but those two. A touch point's answer may use only what JSON Schema can say: no v.check or v.transform.`;
