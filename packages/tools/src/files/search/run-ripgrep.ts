import { pipeline } from "node:stream/promises";
import { parseJson, Refusal } from "@ancalagon/contracts";
import { errorCode, PurePath } from "@ancalagon/fs";
import { runCommand, type CommandResult } from "@ancalagon/sandbox";
import * as v from "valibot";

export const TIMEOUT_S = 60;
const MAX_BYTES = 32 * 2 ** 20;

/** ripgrep gives text that is not UTF-8 as base64. */
const Bytes = v.pipe(
  v.object({ text: v.optional(v.string()), bytes: v.optional(v.string(), "") }),
  v.transform(({ text, bytes }) => (text === undefined ? Buffer.from(bytes, "base64") : Buffer.from(text))),
);

const RipgrepLine = v.object({
  type: v.picklist(["match", "context"]),
  data: v.object({
    lines: Bytes,
    line_number: v.number(),
    absolute_offset: v.number(),
    submatches: v.array(v.object({ start: v.number() })),
  }),
});

/** ripgrep found this line, or gave it as context. */
export type RipgrepLine = v.InferOutput<typeof RipgrepLine>;

/** A pipe fails with one of these when ripgrep has stopped reading, for a reason that its result gives. */
const CLOSED = ["EPIPE", "ECONNRESET", "ERR_STREAM_PREMATURE_CLOSE", "ERR_STREAM_DESTROYED"];

/**
 * Runs the ripgrep that is installed with this package on the text that `read` gives, until `read` is told to stop.
 * Refuses a pattern that ripgrep cannot compile, in ripgrep's words.
 */
export async function runRipgrep(
  options: readonly string[],
  read: (stop: AbortSignal) => AsyncIterable<Buffer>,
  signal: AbortSignal,
): Promise<CommandResult> {
  const { rgPath } = await import("@vscode/ripgrep");
  const ended = new AbortController();
  let piping: Promise<PromiseSettledResult<void>[]> | undefined;
  const result = await runCommand({
    program: rgPath,
    // Which files are text, and in what encoding, is decided before they are piped.
    args: ["--no-config", "--json", "--crlf", "--text", "--encoding=none", ...options, "-"],
    cwd: PurePath.of("/"),
    attach: (stdin) => void (piping = Promise.allSettled([pipeline(read(ended.signal), stdin)])),
    timeoutMs: TIMEOUT_S * 1000,
    maxBytes: MAX_BYTES,
    maxMemoryBytes: 2 ** 30,
    signal,
  }).finally(() => ended.abort());
  const [piped] = (await piping) ?? [];
  signal.throwIfAborted();
  if (piped?.status === "rejected" && !CLOSED.includes(errorCode(piped.reason))) throw piped.reason;
  if (result.code !== 2) return result;
  const [complaint = ""] = result.stderr.toString().split("\n\nConsider enabling");
  throw new Refusal(complaint.trim());
}

/** Parses the output of `--json`. A last record that was cut short is left out. */
export function parseRipgrepLines({ stdout }: CommandResult): RipgrepLine[] {
  return stdout
    .toString()
    .split("\n")
    .map((line) => parseJson(RipgrepLine, line))
    .flatMap((parsed) => (parsed.kind === "valid" ? [parsed.value] : []));
}
