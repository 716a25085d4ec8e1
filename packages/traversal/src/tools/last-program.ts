import { Refusal, toContract, toOneLine } from "@ancalagon/contracts";
import type { FileSystem } from "@ancalagon/fs";
import { openTaskFolder } from "@ancalagon/store";
import { omittable, parseArguments, type ToolContext } from "@ancalagon/tools";
import { pairCalls } from "@ancalagon/transcript";
import * as v from "valibot";
import type { GeneratedProgram } from "../engine/sandbox.ts";

export const CHECK = "check_traversal";

const LONGEST = 200_000;

export const ProgramSource = v.pipe(v.string(), v.maxLength(LONGEST, "must be at most 200,000 characters"));
export const Input = v.record(v.string(), v.unknown());

const Edit = v.object({ old: v.pipe(v.string(), v.nonEmpty()), new: v.string() });

export const CheckArguments = v.object({
  program: omittable(ProgramSource, "The program's whole source; leave it out to keep the one that you last checked"),
  edits: omittable(v.array(Edit), "Changes to that program, in order. Each `old` must occur in it exactly once"),
  input: omittable(Input, "The walk's input; the default is {}, or with no program the last one"),
});
type CheckArguments = v.InferOutput<typeof CheckArguments>;

const refuse = (reason: string) => ({ kind: "refused", reason }) as const;

/** Returns the program that a check is about, given the one that was checked before it. */
function applyCheck(last: GeneratedProgram | undefined, { program, edits, input }: CheckArguments) {
  const start = typeof program === "string" ? { source: program, input: {} } : last;
  if (!start) return refuse("Give a program: none has been checked yet.");
  let { source } = start;
  for (const [index, edit] of (edits ?? []).entries()) {
    const at = source.indexOf(edit.old);
    if (at === -1 || source.includes(edit.old, at + 1)) {
      const fault = at === -1 ? "does not occur" : "occurs more than once";
      return refuse(`No edit was made: in edits[${index}], \`old\` ${fault} in the program: ${toOneLine(edit.old)}`);
    }
    source = source.slice(0, at) + edit.new + source.slice(at + edit.old.length);
  }
  if (source.length > LONGEST) return refuse("No edit was made: the program would have more than 200,000 characters.");
  return { kind: "ready", program: { source, input: input ?? start.input } } as const;
}

/** Reads the transcript, so that the model need not write a program out twice and nothing else need be stored. */
export function findLastChecked(fs: FileSystem, { workspace, effectId }: ToolContext): GeneratedProgram | undefined {
  // A replay reads the whole recorded transcript, of which only the calls before this one count.
  const all = pairCalls(openTaskFolder(fs, workspace.taskDir).transcript.read());
  const end = all.findIndex(({ effect }) => effect === effectId);
  const checks = all.slice(0, end === -1 ? undefined : end).filter(({ call, result }) => call.name === CHECK && result);
  return checks.reduce<GeneratedProgram | undefined>((last, { call }) => {
    const parsed = parseArguments(toContract(CheckArguments), call.arguments);
    const applied = parsed.kind === "valid" ? applyCheck(last, parsed.value) : undefined;
    return applied?.kind === "ready" ? applied.program : last;
  }, undefined);
}

/** Returns the program that this check is about. Throws a `Refusal` if its edits do not fit. */
export function chooseProgram(fs: FileSystem, args: CheckArguments, ctx: ToolContext): GeneratedProgram {
  const applied = applyCheck(typeof args.program === "string" ? undefined : findLastChecked(fs, ctx), args);
  if (applied.kind === "refused") throw new Refusal(applied.reason);
  return applied.program;
}
