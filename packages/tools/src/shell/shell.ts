import { Refusal } from "@ancalagon/contracts";
import { isUtf8 } from "node:buffer";
import { PurePath } from "@ancalagon/fs";
import { confine, findSandboxFault, runCommand, type Command, type CommandResult } from "@ancalagon/sandbox";
import * as v from "valibot";
import { NonEmpty, omittable } from "../core/argument-schemas.ts";
import { defineTool } from "../core/define-tool.ts";
import type { Tool } from "../core/tool.ts";
import { loadCodec } from "../files/codec.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { buildConfinement } from "./confinement.ts";

function findStart(workspace: Workspace, folder: string): PurePath {
  if (workspace.findSource(folder) === undefined) return workspace.existing(folder, "folder").real;
  throw new Refusal(`${folder} is in a view, which a command cannot see. Use the other tools there.`);
}

const [DEFAULT_TIMEOUT_S, MOST_TIMEOUT_S] = [120, 1800];
const BASH = "/bin/bash";
const MOST_OUTPUT_MIB = 4;
const MOST_MEMORY_GIB = 4;

const Arguments = v.object({
  command: v.pipe(
    NonEmpty,
    v.maxBytes(100_000, "must be at most 100,000 bytes; write a longer script to a file"),
    v.excludes("\0", "must not hold a NUL character"),
  ),
  cwd: omittable(v.string(), "The folder to run in; the default is where your other paths start"),
  timeout_s: omittable(
    v.pipe(v.number(), v.gtValue(0), v.maxValue(MOST_TIMEOUT_S)),
    `Seconds after which it is killed; the default is ${DEFAULT_TIMEOUT_S}`,
  ),
});

function describeExit({ kind, code }: CommandResult, seconds: number): string {
  if (kind === "timed_out") return `[Killed after ${seconds} s. Its output is partial.]`;
  if (kind === "overflowed") return `[Killed after ${MOST_OUTPUT_MIB} MiB of output. Its output is partial.]`;
  return code === null ? "[Killed by a signal.]" : `[Exit code ${code}.]`;
}

/** Programs speak UTF-8, but pass on the bytes of the files under study as they are. */
async function decodeOutput(bytes: Buffer, { boundary: { encoding = "utf-8" } }: Workspace): Promise<string> {
  if (isUtf8(bytes)) return bytes.toString();
  const text = (await loadCodec(encoding)).decode(bytes);
  return `[Not all of the output is UTF-8. It is shown as ${encoding}; iconv or od can show it otherwise.]\n${text}`;
}

const hasBash = ({ fs }: Workspace) => fs.stat(fs.realPath(PurePath.of(BASH))).kind === "file";

/**
 * Node gives a command sockets, which Linux cannot open again as /dev/stdout, so this gives it a pipe. Nothing in the
 * sandbox outlives the command, so nothing holds that pipe open.
 */
function pipeOutput(command: Command): Command {
  const script = ["--norc", "-o", "pipefail", "-c", '"$@" </dev/null 2>&1 | cat', "bash"];
  return { ...command, program: BASH, args: [...script, command.program, ...command.args] };
}

function putInSandbox(command: Command, workspace: Workspace): Command {
  const confined = confine(command, buildConfinement(workspace));
  return process.platform === "linux" && hasBash(workspace) ? pipeOutput(confined) : confined;
}

function defineShell(limits: string, wrap: (command: Command, workspace: Workspace) => Command): Tool {
  return defineTool({
    name: "shell",
    description: `Run a shell command. Gives its exit code, then stdout and stderr together. Nothing that it starts outlives the call. ${limits}`,
    input: Arguments,
    whenCut: "To get less, pipe a command through head, tail or grep.",
    async run(args, { workspace, signal }) {
      const { fs, boundary } = workspace;
      const [folder, seconds] = [args.cwd ?? ".", args.timeout_s ?? DEFAULT_TIMEOUT_S];
      // Given a socket for its input, bash would read ~/.bashrc, and with it the keys that are set there.
      const [program = "/bin/sh", ...flags] = hasBash(workspace) ? [BASH, "--norc"] : [];
      const command: Command = {
        program,
        args: [...flags, "-c", `exec 2>&1; ${args.command}`],
        cwd: workspace.isAboveRoots(folder) ? fs.realPath(boundary.base) : findStart(workspace, folder),
        timeoutMs: seconds * 1000,
        maxBytes: MOST_OUTPUT_MIB * 2 ** 20,
        maxMemoryBytes: MOST_MEMORY_GIB * 2 ** 30,
        signal,
      };
      const result = await runCommand(wrap(command, workspace));
      signal.throwIfAborted();
      const output = await decodeOutput(Buffer.concat([result.stdout, result.stderr]), workspace);
      // The ending comes first, so that it is still shown when the output is cut.
      return `${describeExit(result, seconds)}\n${output}`.trimEnd();
    },
  });
}

/** This `shell` runs in the sandbox. A role that names it is refused on a machine that has none. */
export const shell: Tool = {
  ...defineShell(
    "It runs in a sandbox with no network. It can read and write only where you can, and in a /tmp of 1 GiB that is emptied after each call. Credential files and .git are hidden.",
    putInSandbox,
  ),
  fault() {
    const fault = findSandboxFault();
    const optOut = 'To let the model run anything that you can, set [sandbox] strategy = "none"';
    return fault && `shell runs only in a sandbox, and ${fault}. ${optOut}`;
  },
};

/** This `shell` has no sandbox, so its commands can do all that the user can. */
export const unconfinedShell: Tool = defineShell("Keep to the folders that you were given.", (command) => command);
