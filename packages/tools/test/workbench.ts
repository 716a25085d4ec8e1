import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { NO_BUS, NO_CHILDREN } from "@ancalagon/contracts";
import { DISK, PurePath, type FileSystem } from "@ancalagon/fs";
import { callTool, BUILT_IN_TOOLS, openWorkspace, type Boundary, type Hook, type Tool } from "@ancalagon/tools";
import { onTestFinished } from "vitest";

type Files = Record<string, string | Uint8Array>;

interface Options extends Pick<Boundary, "exclude" | "encoding" | "views"> {
  readonly readRoots?: string[];
  readonly fs?: FileSystem;
  secrets?: string[];
  readonly tools?: readonly Tool[];
}

/** Those of `args` that `tool` takes, for a test that calls many tools in the same way. */
export function pickArguments(tool: Tool | string, args: Record<string, unknown>) {
  const found = typeof tool === "string" ? BUILT_IN_TOOLS.find(({ name }) => name === tool) : tool;
  const taken = Object.keys(found?.input.jsonSchema.properties ?? {});
  return Object.fromEntries(Object.entries(args).filter(([key]) => taken.includes(key)));
}

/** A real folder that holds `files`, with "out" as its write root, and a way to call tools in it as a model would. */
export function workbench(
  files: Files = {},
  { readRoots = ["."], tools = [], fs = DISK, secrets, ...rest }: Options = {},
) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "ancalagon-")));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const base = PurePath.of(top).join("my pröject");
  const at = (path: string) => base.join(path).text;
  const inFolder = (path: string) => {
    mkdirSync(dirname(at(path)), { recursive: true });
    return at(path);
  };
  const write = (path: string, content: string | Uint8Array) => writeFileSync(inFolder(path), content);
  mkdirSync(base.text);
  for (const [path, content] of Object.entries(files)) write(path, content);

  const accesses: unknown[] = [];
  const citations: unknown[] = [];
  const home = base.join(".ancalagon");
  const workspace = openWorkspace({
    fs,
    boundary: {
      base,
      home,
      readRoots: readRoots.map((root) => base.join(root)),
      writeRoots: [base.join("out")],
      ...rest,
    },
    secrets,
    taskDir: home.join("runs/r/tasks/root"),
    record: (access) => accesses.push(access),
    recordCitation: (citation) => citations.push(citation),
  });

  async function attempt(name: string, args: unknown, before: Hook[] = []) {
    const tool = [...tools, ...BUILT_IN_TOOLS].find((candidate) => candidate.name === name);
    if (!tool) throw new Error(`no tool ${name}`);
    const task = { task: "root", goal: "", input: undefined, read: [], bus: NO_BUS, children: NO_CHILDREN };
    const ctx = { ...task, tool: name, effectId: "e", workspace, signal: new AbortController().signal, newsThrough: 0 };
    const gated = { tool, before, after: [] };
    return callTool(gated, JSON.stringify(args), ctx);
  }

  const expecting = (isError: boolean) => async (name: string, args: unknown, before?: Hook[]) => {
    const output = await attempt(name, args, before);
    if ((output.status !== "ok") !== isError)
      throw new Error(`${name} ${isError ? "was not refused" : "failed"}: ${output.text}`);
    return output.text;
  };

  return {
    at,
    write,
    workspace,
    accesses,
    citations,
    read: (path: string) => readFileSync(at(path)),
    link: (path: string, target: string) => symlinkSync(target, inFolder(path)),
    /** The output of a call that must succeed. */
    call: expecting(false),
    /** The output of a call that must be refused. */
    refusal: expecting(true),
  };
}
