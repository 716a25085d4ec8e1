import { gist, isRefusal, jsonOf, type Ending } from "@ancalagon/contracts";
import { messageOf } from "@ancalagon/fs";
import { parseArguments } from "./arguments.ts";
import { verdictOf, type Hook } from "./hook.ts";
import { rewritten, twoSided } from "./rewrite.ts";
import { Finish, type Tool, type ToolContext } from "./tool.ts";

/** A tool with the hooks that a role put around it. */
export interface GatedTool {
  readonly tool: Tool;
  readonly before: readonly Hook[];
  readonly after: readonly Hook[];
}

/** What the model is told of a call. */
export interface Output {
  readonly text: string;
  readonly isError: boolean;
  readonly ending?: Ending;
}

/** Arguments that have passed the contract and every hook, or what to tell the model instead. */
export type Admission = { readonly kind: "admitted"; readonly args: unknown } | { kind: "refused"; output: Output };

const MOST_FAULTS = 50;

/** A call that did not do what it was asked. */
export function errorOutput(text: string): Output {
  return { text, isError: true };
}

/** Faults, one a line. */
export function listFaults(faults: readonly string[]): string {
  const more = faults.length > MOST_FAULTS ? [`…and ${faults.length - MOST_FAULTS} more`] : [];
  return [...faults.slice(0, MOST_FAULTS).map((fault) => gist(fault, 400)), ...more].join("\n");
}

const refused = (text: string): Admission => ({ kind: "refused", output: errorOutput(text) });

/** Takes a call through its contract and its before hooks. A rewritten value must fit the contract too. */
export async function admit({ tool, before }: GatedTool, text: string, ctx: ToolContext): Promise<Admission> {
  let parsed = parseArguments(twoSided(tool.input), text, "refuse");
  if (parsed.kind === "invalid") {
    return refused(
      `Invalid arguments, so ${tool.name} did not run. Mend these and call again:\n${listFaults(parsed.faults)}`,
    );
  }
  for (const hook of before) {
    const verdict = await verdictOf(hook, parsed.value.output, ctx);
    if (verdict.kind === "refuse") return refused(`Refused: ${verdict.reason}`);
    if (verdict.kind === "rewrite") parsed = rewritten(tool.input, parsed.value.input, verdict.value);
    if (parsed.kind === "invalid") {
      return refused(
        `Refused: the hook ${hook.name} rewrote this call into an invalid one:\n${listFaults(parsed.faults)}`,
      );
    }
  }
  return { kind: "admitted", args: parsed.value.output };
}

function textOf(value: unknown): string {
  if (typeof value === "string") return value === "" ? "(no output)" : value;
  return value === undefined ? "Done." : jsonOf(value, 1);
}

async function review({ tool, after }: GatedTool, result: unknown, ctx: ToolContext): Promise<Output> {
  const ending = result instanceof Finish ? result.ending : undefined;
  let value = result instanceof Finish ? result.text : result;
  for (const hook of after) {
    const verdict = await verdictOf(hook, value, ctx);
    if (verdict.kind === "refuse")
      return errorOutput(`${tool.name} ran, but its result was refused: ${verdict.reason}`);
    if (verdict.kind === "rewrite") value = verdict.value;
  }
  return { text: textOf(value), isError: false, ending };
}

/**
 * Runs an admitted call and its after hooks. A tool's failure is output like any other. This throws only when the
 * attempt was stopped mid-call or the harness's own state could not be written, and the call then stays open.
 */
export async function perform(gated: GatedTool, args: unknown, ctx: ToolContext): Promise<Output> {
  try {
    return await review(gated, await gated.tool.run(args, ctx), ctx);
  } catch (error) {
    ctx.signal.throwIfAborted();
    if (isRefusal(error)) return errorOutput(error.message);
    if (gated.tool.harness) throw error;
    return errorOutput(`${gated.tool.name} failed: ${ctx.workspace.relativise(messageOf(error))}`);
  }
}
