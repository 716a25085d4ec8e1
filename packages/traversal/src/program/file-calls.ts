import { contractOf } from "@ancalagon/contracts";
import * as v from "valibot";
import { FileRequest, type Response } from "./protocol.ts";

const Entry = v.object({ name: v.string(), path: v.string(), kind: v.picklist(["file", "folder", "link", "other"]) });
export type Entry = v.InferOutput<typeof Entry>;

const place = { path: v.string(), start_line: v.number(), end_line: v.number(), column: v.number() };

/** Something that a file gives a name to. `scope` has the names of what it belongs to, outermost first. */
const Definition = v.object({
  ...place,
  name: v.string(),
  kind: v.string(),
  scope: v.array(v.string()),
  signature: v.string(),
});
export type Definition = v.InferOutput<typeof Definition>;

/** Code that has a pattern's shape. `text` is its start, on one line. */
const Match = v.object({ ...place, text: v.string() });
export type Match = v.InferOutput<typeof Match>;

/** Part of a file, in bytes from 0. */
export interface ByteRange {
  readonly offset?: number;
  readonly length?: number;
}

/** How a walk sees the roots. Paths are as the tools take them, and what cannot be read is thrown. */
export interface Files {
  /** The path of every file below a folder, sorted. Links and node_modules are passed over unless `path` names them. */
  files(this: void, path?: string, globs?: readonly string[]): Promise<string[]>;
  /** One folder's entries, sorted. */
  list(this: void, path: string): Promise<Entry[]>;
  /** A file's text, with "\n" for "\r\n". A range of bytes is decoded as it is. */
  read(this: void, path: string, options?: ByteRange & { readonly encoding?: string }): Promise<string>;
  bytes(this: void, path: string, range?: ByteRange): Promise<Uint8Array>;
  /** The definitions in a file, or in every file below a folder. One call for a folder is far faster than one a file. */
  outline(this: void, path: string, globs?: readonly string[]): Promise<Definition[]>;
  /** Likewise, the matches of an ast-grep pattern: code in which `$X` stands for one node and `$$$` for any number. */
  search(this: void, pattern: string, path: string, globs?: readonly string[]): Promise<Match[]>;
}

const Base64 = v.pipe(
  v.string(),
  v.transform((text) => new Uint8Array(Buffer.from(text, "base64"))),
);

/** `Files`, as requests to a host. */
export function filesOver(send: (request: FileRequest) => Promise<Response>): Files {
  async function call<T>(request: FileRequest, schema: v.GenericSchema<unknown, T>): Promise<T> {
    // Made before the wait, so that its stack has the line of the walk that called.
    const here = new Error();
    const parsed = contractOf(FileRequest).parse(request);
    if (parsed.kind === "invalid") throw new TypeError(`${request.op} was called wrongly: ${parsed.faults.join("; ")}`);
    const { value, refusal } = await send(parsed.value);
    if (refusal === undefined) return v.parse(schema, value);
    throw Object.assign(here, { message: refusal, stack: here.stack?.replace("Error", () => `Error: ${refusal}`) });
  }
  return {
    files: (path = ".", globs = []) => call({ op: "files", path, globs }, v.array(v.string())),
    list: (path) => call({ op: "list", path }, v.array(Entry)),
    read: (path, options) => call({ ...options, op: "read", path }, v.string()),
    bytes: (path, range) => call({ ...range, op: "bytes", path }, Base64),
    outline: (path, globs = []) => call({ op: "outline", path, globs }, v.array(Definition)),
    search: (pattern, path, globs = []) => call({ op: "search", pattern, path, globs }, v.array(Match)),
  };
}
