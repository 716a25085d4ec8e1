import { CallStatus, Ending, Forbidden, isRecord, isRefusal, listFaults, toJson } from "@ancalagon/contracts";
import { errorMessage } from "@ancalagon/fs";
import { parseArguments } from "./arguments.ts";
import { checkRewrite, keepBothSides } from "./check-rewrite.ts";
import { runHook, type Hook } from "./hook.ts";
import { Finish, type Tool, type ToolContext } from "./tool.ts";

/** A gated tool has the hooks that a role put around it. */
export interface GatedTool {
  readonly tool: Tool;
  readonly before: readonly Hook[];
  readonly after: readonly Hook[];
}

/** An output says what became of a call, and what its caller is told. */
export interface ToolOutput {
  readonly status: CallStatus;
  readonly text: string;
  readonly forbidden?: true;
  readonly ending?: Ending;
}

type Admission = { readonly status: "admitted"; readonly args: unknown } | ToolOutput;

/** Takes a call through its contract and its before hooks. A rewritten value must fit the contract too. */
async function admit({ tool, before }: GatedTool, sent: string, ctx: ToolContext): Promise<Admission> {
  let parsed = parseArguments(keepBothSides(tool.input), sent, "refuse");
  if (parsed.kind === "invalid") {
    const advice = `Mend these and call again:\n${listFaults(parsed.faults)}`;
    return { status: "not_run", text: `Invalid arguments, so ${tool.name} did not run. ${advice}` };
  }
  for (const hook of before) {
    const verdict = await runHook(hook, parsed.value.output, ctx);
    if (verdict.kind === "refuse") return { status: "refused", text: `Refused: ${verdict.reason}` };
    if (verdict.kind === "rewrite") parsed = checkRewrite(tool.input, parsed.value.input, verdict.value);
    if (parsed.kind === "invalid") {
      const text = `Refused: the hook ${hook.name} rewrote this call into an invalid one:\n${listFaults(parsed.faults)}`;
      return { status: "refused", text };
    }
  }
  return { status: "admitted", args: parsed.value.output };
}

function formatResult(value: unknown): string {
  if (typeof value === "string") return value === "" ? "(no output)" : value;
  return value === undefined ? "Done." : toJson(value, 1);
}

async function runAfterHooks({ tool, after }: GatedTool, result: unknown, ctx: ToolContext): Promise<ToolOutput> {
  const ending = result instanceof Finish ? result.ending : undefined;
  let value = result instanceof Finish ? result.text : result;
  for (const hook of after) {
    const verdict = await runHook(hook, value, ctx);
    if (verdict.kind === "refuse") {
      return { status: "failed", text: `${tool.name} ran, but its result was refused: ${verdict.reason}` };
    }
    if (verdict.kind === "rewrite") value = verdict.value;
  }
  return { status: "ok", text: formatResult(value), ending };
}

/** By custom, a tool's arguments name what it reads under these keys. */
function listPaths(args: unknown): string[] {
  return isRecord(args) ? [args.path, args.paths].flat().filter((path) => typeof path === "string") : [];
}

async function runTool(gated: GatedTool, args: unknown, ctx: ToolContext): Promise<ToolOutput> {
  try {
    const paths = listPaths(args);
    if (paths.length > 0) await ctx.workspace.prepare(paths, ctx.signal);
    return await runAfterHooks(gated, await gated.tool.run(args, ctx), ctx);
  } catch (error) {
    ctx.signal.throwIfAborted();
    if (error instanceof Forbidden) return { status: "failed", text: error.message, forbidden: true };
    if (isRefusal(error)) return { status: "failed", text: error.message };
    if (gated.tool.harness) throw error;
    return { status: "failed", text: `${gated.tool.name} failed: ${ctx.workspace.relativise(errorMessage(error))}` };
  }
}

/**
 * Calls a tool for a model, a function, a replay or a reuse: through its contract and its before hooks, then the tool
 * and its after hooks. The output has its keys masked, and a tool's failure is output like any other.
 *
 * `beforeRun` sees the arguments once they have passed. If it returns something, the tool does not run and that is the
 * result. This throws only when the attempt was stopped or the harness's own state could not be written.
 */
export async function callTool<Held = never>(
  gated: GatedTool,
  argumentsText: string,
  ctx: ToolContext,
  beforeRun?: (args: unknown) => Promise<Held | undefined>,
): Promise<ToolOutput | Held> {
  const masked = (output: ToolOutput) => ({ ...output, text: ctx.workspace.mask(output.text) });
  const admission = await admit(gated, argumentsText, ctx);
  if (admission.status !== "admitted") return masked(admission);
  return (await beforeRun?.(admission.args)) ?? masked(await runTool(gated, admission.args, ctx));
}
