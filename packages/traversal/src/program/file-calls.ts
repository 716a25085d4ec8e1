import { toContract } from "@ancalagon/contracts";
import { Graph } from "@ancalagon/graph/query";
import * as v from "valibot";
import { FileRequest, type WalkResponse } from "./protocol.ts";
import { makeRecordCalls } from "./record-calls.ts";

const ListedEntry = v.object({
  name: v.string(),
  path: v.string(),
  kind: v.picklist(["file", "folder", "link", "other"]),
});

const place = { path: v.string(), start_line: v.number(), end_line: v.number(), column: v.number() };

/** A file defines this. `scope` has the names of what it belongs to, outermost first. */
const OutlineEntry = v.object({
  ...place,
  name: v.string(),
  kind: v.string(),
  scope: v.array(v.string()),
  signature: v.string(),
});

/** This code has a pattern's shape. `text` is its start, on one line. */
const SearchMatch = v.object({ ...place, text: v.string() });

/** A range counts a file's bytes from 0. */
export interface ByteRange {
  readonly offset?: number;
  readonly length?: number;
}

/** A walk reads the roots through these. They take paths as the tools do, and throw if they cannot read one. */
export type FileCalls = ReturnType<typeof makeFileCalls>;

type Globs = readonly string[];

const Base64 = v.pipe(
  v.string(),
  v.transform((text) => new Uint8Array(Buffer.from(text, "base64"))),
);

/** Makes each call a request to the engine. */
export function makeFileCalls(send: (request: FileRequest) => Promise<WalkResponse>) {
  async function call<T>(request: FileRequest, schema: v.GenericSchema<unknown, T>): Promise<T> {
    // This is made before the wait, so that its stack has the line of the walk that called.
    const here = new Error();
    const parsed = toContract(FileRequest).parse(request);
    if (parsed.kind === "invalid") throw new TypeError(`${request.op} was called wrongly: ${parsed.faults.join("; ")}`);
    const { value, refusal } = await send(parsed.value);
    if (refusal === undefined) return v.parse(schema, value);
    throw Object.assign(here, { message: refusal, stack: here.stack?.replace("Error", () => `Error: ${refusal}`) });
  }
  const bytes = (path: string, range?: ByteRange) => call({ ...range, op: "bytes", path }, Base64);
  return {
    ...makeRecordCalls(call, bytes),
    /** Lists every file below a folder, sorted. Links and node_modules are passed over unless `path` names them. */
    files: (path = ".", globs: Globs = []) => call({ op: "files", path, globs }, v.array(v.string())),
    /** Lists one folder's entries, sorted. */
    list: (path: string) => call({ op: "list", path }, v.array(ListedEntry)),
    /** Reads a file's text, with "\n" for "\r\n". A range of bytes is decoded as it is. */
    read: (path: string, options?: ByteRange & { readonly encoding?: string }) =>
      call({ ...options, op: "read", path }, v.string()),
    bytes,
    /** Lists the definitions in a file, or below a folder. One call for a folder is far faster than one for each file. */
    outline: (path: string, globs: Globs = []) => call({ op: "outline", path, globs }, v.array(OutlineEntry)),
    /**
     * Gives the files below a folder, their symbols, and the references between those. With `source_only`, neither what a
     * .gitignore lists nor a file in no known language is wanted, so neither makes the result partial.
     */
    graph: (path = ".", globs: Globs = [], options?: { readonly source_only?: boolean }) =>
      call({ ...options, op: "graph", path, globs }, Graph),
    /** Lists the matches of an ast-grep pattern, in which `$X` stands for one node and `$$$` for any number. */
    search: (pattern: string, path: string, globs: Globs = []) =>
      call({ op: "search", pattern, path, globs }, v.array(SearchMatch)),
  };
}
