import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import type { Config } from "@ancalagon/config";
import { parseJson, toOneLine } from "@ancalagon/contracts";
import { DISK, PurePath } from "@ancalagon/fs";
import { confine, runCommand, type Command, type CommandResult, type Mount } from "@ancalagon/sandbox";
import * as v from "valibot";
import { WalkRequest, type ServeWalk } from "../program/protocol.ts";
import { readTraversalSettings } from "../settings.ts";

/** A program can send at most this much in one pass. */
const MOST_SENT_MIB = 128;

/** Node takes this much of the limit on data for its own code, stacks and reserved heap. */
const NODE_OVERHEAD_MIB = 600;

/** No timer can be longer. A pass keeps its own time, which stops while the engine arranges asks. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

const GuestMessage = v.variant("op", [WalkRequest, v.object({ op: v.literal("fault"), message: v.string() })]);

/** A model wrote this source, so it is not trusted. */
export interface GeneratedProgram {
  readonly source: string;
  readonly input: unknown;
}

/** The program's process sees Node and its own loader, and not even the roots: the engine reads for it. */
export function makeGuestCommand(config: Config): Command {
  const { memory_mb } = readTraversalSettings(config);
  const guest = DISK.realPath(PurePath.of(createRequire(import.meta.url).resolve("#guest")));
  const node = DISK.realPath(PurePath.of(process.execPath));
  const flags = ["--permission", `--allow-fs-read=${guest.text}`, "--experimental-vm-modules", "--no-warnings"];
  const command = {
    program: node.text,
    args: [...flags, `--max-old-space-size=${memory_mb}`, guest.text],
    cwd: PurePath.of("/"),
    env: { TZ: "UTC" },
    timeoutMs: NO_TIMEOUT_MS,
    maxBytes: MOST_SENT_MIB * 2 ** 20,
    maxMemoryBytes: (memory_mb + NODE_OVERHEAD_MIB) * 2 ** 20,
  };
  if (config.sandbox.strategy === "none") return command;
  const libraries = node.parent.parent.join("lib");
  const isShared = DISK.list(libraries).some(({ name }) => name.startsWith("libnode."));
  const mounts = [node, guest, ...(isShared ? [libraries] : [])].map((path): Mount => ({
    path,
    access: "read",
    isFolder: path === libraries,
  }));
  return confine(command, { mounts, scratch: false });
}

/** Starts a time limit whose clock can be stopped. */
function startTimeLimit(ms: number, expire: () => void) {
  let [left, since] = [ms, performance.now()];
  let timer = setTimeout(expire, left);
  return {
    end: () => clearTimeout(timer),
    async without<T>(work: Promise<T>): Promise<T> {
      clearTimeout(timer);
      left -= performance.now() - since;
      if (left <= 0) expire();
      const value = await work;
      [since, timer] = [performance.now(), setTimeout(expire, Math.max(left, 0))];
      return value;
    },
  };
}

/** Says why a program ended without an answer: what it threw and on which line, or which limit it met. */
function describeFault(
  { source }: GeneratedProgram,
  config: Config,
  result: CommandResult,
  thrown: string | undefined,
): string {
  const printed = result.stderr.toString("utf8", 0, 2 ** 20);
  if (result.kind === "overflowed") return `The program's asks and answer came to more than ${MOST_SENT_MIB} MiB.`;
  if (/out of memory|allocation failed|bad_alloc|Fatal JavaScript invalid size/i.test(`${thrown} ${printed}`)) {
    return `The program was stopped: it needs more than ${readTraversalSettings(config).memory_mb} MiB of memory (traversal.memory_mb).`;
  }
  if (thrown === undefined) return `The program's process ended with code ${result.code}. ${toOneLine(printed, 600)}`;
  const line = Number(/\bprogram\.ts:(\d+)/.exec(printed)?.[1]);
  const text = source.split("\n")[line - 1];
  return text === undefined ? thrown : `Line ${line}: ${thrown}\n  ${line} | ${toOneLine(text, 300)}`;
}

/** Runs a program's walk in a process of its own. All that comes back from it is checked, and none of it is code. */
export async function walkInSandbox(program: GeneratedProgram, config: Config, serve: ServeWalk, signal: AbortSignal) {
  const { timeout_s } = readTraversalSettings(config);
  const stop = new AbortController();
  const late = `The program was stopped after ${timeout_s} s (traversal.timeout_s). Look for a loop that never ends.`;
  const time = startTimeLimit(timeout_s * 1000, () => stop.abort(new Error(late)));
  let thrown: string | undefined;
  let hasAnswered = false;

  async function serveRequests(input: Writable, output: Readable): Promise<void> {
    // Waiting for each write keeps a program that never reads from filling the engine's memory.
    const send = (value: unknown) => new Promise((resolve) => input.write(`${JSON.stringify(value)}\n`, resolve));
    const lines = createInterface({ input: output })[Symbol.asyncIterator]();
    await send(program);
    for await (const line of lines) {
      const message = parseJson(GuestMessage, line);
      if (stop.signal.aborted || message.kind === "invalid") return;
      const request = message.value;
      if (request.op === "fault") return void (thrown = request.message);
      const response = await (request.op === "ask" ? time.without(serve(request)) : serve(request));
      hasAnswered = request.op === "answer";
      if (hasAnswered) return stop.abort();
      await send(response);
    }
  }

  let talk = Promise.resolve();
  const result = await runCommand({
    ...makeGuestCommand(config),
    signal: AbortSignal.any([stop.signal, signal]),
    attach: (input, output) => void (talk = serveRequests(input, output).catch((error: unknown) => stop.abort(error))),
  }).finally(() => talk.then(time.end));
  signal.throwIfAborted();
  if (hasAnswered) return;
  stop.signal.throwIfAborted();
  throw new Error(describeFault(program, config, result, thrown));
}
