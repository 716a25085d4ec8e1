import { parseJson, Refusal } from "@ancalagon/contracts";
import { PurePath } from "@ancalagon/fs";
import { runCommand, type CommandResult } from "@ancalagon/sandbox";
import * as v from "valibot";

/** What one call of the tool may still use, across the processes that it starts. */
export interface Allowance {
  readonly deadline: number;
  readonly signal: AbortSignal;
  bytes: number;
}

/** ripgrep gives text that is not UTF-8 as base64. */
const Bytes = v.pipe(
  v.object({ text: v.optional(v.string()), bytes: v.optional(v.string(), "") }),
  v.transform(({ text, bytes }) => (text === undefined ? Buffer.from(bytes, "base64") : Buffer.from(text))),
);

const Report = v.object({
  type: v.picklist(["match", "context"]),
  data: v.object({
    path: Bytes,
    lines: Bytes,
    line_number: v.number(),
    absolute_offset: v.number(),
    submatches: v.array(v.object({ start: v.number() })),
  }),
});

/** One line that ripgrep found, or gave as context. */
export type Report = v.InferOutput<typeof Report>;

/** Runs the ripgrep that is installed with this package, on absolute paths or else on `input`. */
export async function rg(args: readonly string[], allowance: Allowance, input?: string): Promise<CommandResult> {
  const { rgPath } = await import("@vscode/ripgrep");
  const result = await runCommand({
    program: rgPath,
    // One thread keeps the files in order. Which of them are text is decided apart, so that skips can be reported.
    args: ["--no-config", "--threads=1", "--text", "--no-mmap", ...args],
    cwd: PurePath.of("/"),
    input,
    timeoutMs: Math.max(1, allowance.deadline - performance.now()),
    maxBytes: allowance.bytes,
    maxMemoryBytes: 2 ** 30,
    signal: allowance.signal,
  });
  allowance.signal.throwIfAborted();
  allowance.bytes -= result.stdout.length;
  return result;
}

/** Refuses a pattern that ripgrep cannot compile, in ripgrep's words. */
export async function requirePattern(options: readonly string[], allowance: Allowance): Promise<void> {
  const { code, stderr } = await rg([...options, "-"], allowance, "");
  if (code === 2)
    throw new Refusal(
      stderr
        .toString()
        .split(/\n\nConsider enabling/)[0]
        ?.trim(),
    );
}

/** The lines in the output of `--json`. A last record that was cut short is left out. */
export function reportsIn({ stdout }: CommandResult): Report[] {
  return stdout
    .toString()
    .split("\n")
    .map((line) => parseJson(Report, line))
    .flatMap((parsed) => (parsed.kind === "valid" ? [parsed.value] : []));
}
