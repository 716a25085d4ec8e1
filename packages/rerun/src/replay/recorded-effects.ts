import { listRounds, parseJson, Refusal, wasTurnedAway, type ToolResult } from "@ancalagon/contracts";
import type { Overlay, PurePath } from "@ancalagon/fs";
import type { Fitness, Role } from "@ancalagon/profiles";
import {
  findUncollected,
  findWorking,
  Finish,
  SUBMIT,
  SUBMIT_AS_FILE,
  type Boundary,
  type GatedTool,
  type Tool,
  type ToolContext,
} from "@ancalagon/tools";
import * as v from "valibot";
import { compareAsJson } from "./difference.ts";
import type { ReplayChecker } from "./replay-checker.ts";
import type { TaskRecord } from "./task-record.ts";

const WithPath = v.object({ path: v.string() });

/** Returns whether a tool changes only the file that it names, and does so through the workspace. */
const changesFile = ({ changes }: Tool) =>
  changes === "whole file" || changes === "file or new file" || changes === "existing file";

/** Lists where a task's calls may have written: the file that a file tool named, and for any other effect every root. */
export function listWritten(record: TaskRecord, role: Role, { base, writeRoots }: Boundary): readonly PurePath[] {
  if (role.supply.kind === "function") {
    return [...role.tools.values()].some(({ tool }) => changesFile(tool)) ? writeRoots : [];
  }
  return [...record.calls.values()].flatMap(({ call, result: message }) => {
    const [tool, result] = [role.tools.get(call.name)?.tool, message?.blocks[0]];
    if (!tool || tool.harness || tool.effect === "none" || (result && wasTurnedAway(result))) return [];
    if (!changesFile(tool)) return writeRoots;
    const args = parseJson(WithPath, call.arguments);
    return args.kind === "valid" && (result?.status ?? "ok") === "ok" ? [base.join(args.value.path)] : [];
  });
}

/**
 * Does a file tool's work in memory, so that hooks see what the task had written by then. It leaves out a change to a
 * file that is only on disk, because the disk has that change already.
 */
async function applyInMemory(fs: Overlay, tool: Tool, args: unknown, ctx: ToolContext): Promise<void> {
  if (!v.is(WithPath, args) || !changesFile(tool)) return;
  const { real } = ctx.workspace.writable(args.path);
  const isKnown = fs.covers(real) || (tool.changes === "file or new file" && fs.stat(real).kind === "missing");
  if (tool.changes === "whole file" || isKnown) await tool.run(args, ctx);
}

/** Tells the checker of a call that has passed its hooks, if it did not before, or did with other arguments. */
function checkAdmitted(checker: ReplayChecker, result: ToolResult, args: unknown, effect: string): void {
  const { name, text } = result;
  const history = checker.record.ledger.filter((entry) => entry.kind !== "turn" && entry.effect === effect);
  // A call whose history ends in an intent did reach its tool, whatever status an older format gives its result.
  if (wasTurnedAway(result) && history.at(-1)?.kind !== "intent") {
    return checker.differ({ what: `${name} is now accepted`, recorded: text, now: "It would run." });
  }
  const intent = history.findLast(({ kind }) => kind === "intent");
  if (intent?.kind !== "intent") return;
  const mismatch = compareAsJson(`${name} is given other arguments`, intent.arguments, args ?? null);
  if (mismatch) checker.differ(mismatch);
}

/** Stands in for a tool's `run`, and gives the result that the record has for the call. */
async function serveResult(checker: ReplayChecker, tool: Tool, args: unknown, ctx: ToolContext): Promise<unknown> {
  const result = checker.record.calls.get(ctx.callId)?.result?.blocks[0];
  if (!result) throw new Refusal("The recording has no result for this call.");
  checkAdmitted(checker, result, args, ctx.callId);
  if (!tool.harness) checker.served++;
  const text = checker.record.folder.readOutput(result);
  if (result.status !== "ok") throw new Refusal(text);
  await (tool.changes === "new child" ? tool.run(args, ctx) : applyInMemory(checker.fs, tool, args, ctx));
  return result.ending ? new Finish(text, result.ending) : text;
}

/** Stands in for a tool's `askFirst`, so that a call waits for approval where it did. */
function recallAsking({ record }: ReplayChecker, { callId }: ToolContext): Promise<string | undefined> {
  const wasAsked = record.ledger.some((entry) => entry.kind === "approval_asked" && entry.effect === callId);
  return Promise.resolve(wasAsked ? "It did in the recording." : undefined);
}

function replaceForModel(checker: ReplayChecker, gated: GatedTool): GatedTool {
  const { tool } = gated;
  if (![SUBMIT, SUBMIT_AS_FILE].includes(tool.name)) {
    // The record holds a result as its after hooks left it, so they have nothing to be run on.
    const served: Tool = { ...tool, run: (args, ctx) => serveResult(checker, tool, args, ctx) };
    return {
      ...gated,
      after: [],
      tool: { ...served, askFirst: tool.askFirst && ((_, ctx) => recallAsking(checker, ctx)) },
    };
  }
  async function run(args: unknown, ctx: ToolContext): Promise<unknown> {
    const children = (await ctx.children.list()).filter((child) => child.awaited);
    // An early answer is refused with the names of the children at that instant, which only the record knows.
    const isEarly = findWorking(children).length + findUncollected(children).length > 0;
    return isEarly ? serveResult(checker, tool, args, ctx) : tool.run(args, ctx);
  }
  return { ...gated, tool: { ...tool, run } };
}

/** A function makes its calls anew. Only the harness's own tools and those that write a whole file are harmless here. */
function replaceForFunction(checker: ReplayChecker, gated: GatedTool): GatedTool {
  const { tool } = gated;
  if (tool.harness || tool.changes === "whole file") return gated;
  const run = () => checker.skip(`its function calls ${tool.name}, which has an effect`);
  return { ...gated, tool: { ...tool, run } };
}

/** Returns `role` with its contracts, hooks and read-only tools as they are, and with no tool left that has an effect. */
export function withRecordedEffects(role: Role, checker: ReplayChecker): Role {
  const replace = role.supply.kind === "model" ? replaceForModel : replaceForFunction;
  const tools = new Map(role.tools);
  for (const [name, gated] of role.tools) if (gated.tool.effect !== "none") tools.set(name, replace(checker, gated));
  // A fitness function measures the world as a round left it, which only the record still knows.
  const fitness: Fitness = ({ number }) => {
    const judgement = listRounds(checker.record.messages)[number - 1]?.judgement;
    if (!judgement) throw new Error("The recording has no judgement of this round.");
    return judgement;
  };
  return { ...role, tools, declared: { ...role.declared, fitness: role.declared.fitness && fitness } };
}
