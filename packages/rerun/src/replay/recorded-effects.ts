import { isRecord, parseJson, Refusal, roundsIn, wasTurnedAway, type ToolResult } from "@ancalagon/contracts";
import type { Overlay, PurePath } from "@ancalagon/fs";
import type { Exchange, Fitness, Role } from "@ancalagon/session";
import {
  Finish,
  SUBMIT,
  SUBMIT_AS_FILE,
  uncollected,
  working,
  type Boundary,
  type GatedTool,
  type Tool,
  type ToolContext,
} from "@ancalagon/tools";
import * as v from "valibot";
import { compareAsJson, type Contrast } from "./difference.ts";
import type { TaskRecord } from "./task-record.ts";

/** Returns whether a tool changes only the file that it names, and does so through the workspace. */
const changesFile = ({ changes }: Tool) =>
  changes === "whole file" || changes === "file or new file" || changes === "existing file";

/** The attempt that a role's tools are standing in for. */
export interface ReplayedAttempt {
  readonly record: TaskRecord;
  readonly fs: Overlay;
  differ(contrast: Contrast): void;
  /** Gives up on the task, for a reason that is no difference. */
  skip(reason: string): void;
  served(): void;
}

const pathIn = (args: unknown) => (isRecord(args) && typeof args.path === "string" ? args.path : undefined);

function fileChangedBy({ call, result }: Exchange): string[] {
  const args = parseJson(v.object({ path: v.string() }), call.arguments);
  return args.kind === "valid" && (result?.blocks[0].status ?? "ok") === "ok" ? [args.value.path] : [];
}

/** Where a task's recorded calls may have written: the file that a file tool named, and for any other effect every root. */
export function writtenBy({ exchanges }: TaskRecord, role: Role, { base, writeRoots }: Boundary): readonly PurePath[] {
  if (role.supply.kind === "function")
    return [...role.tools.values()].some(({ tool }) => changesFile(tool)) ? writeRoots : [];
  return [...exchanges.values()].flatMap((exchange) => {
    const tool = role.tools.get(exchange.call.name)?.tool;
    const result = exchange.result?.blocks[0];
    if (!tool || tool.harness || tool.effect === "none" || (result && wasTurnedAway(result))) return [];
    return changesFile(tool) ? fileChangedBy(exchange).map((path) => base.join(path)) : writeRoots;
  });
}

/**
 * Does a file tool's work in memory, so that gates see what the task had written by then. A change to a file that is only
 * on disk is left out, because the disk has it already.
 */
async function applyInMemory({ fs }: ReplayedAttempt, tool: Tool, args: unknown, ctx: ToolContext): Promise<void> {
  const path = pathIn(args);
  if (path === undefined || !changesFile(tool)) return;
  const { real } = ctx.workspace.writable(path);
  const isKnown = fs.covers(real) || (tool.changes === "file or new file" && fs.stat(real).kind === "missing");
  if (tool.changes === "whole file" || isKnown) await tool.run(args, ctx);
}

/** Notices a call that gets past its gates otherwise than it did. */
function checkAdmission(replayed: ReplayedAttempt, result: ToolResult, args: unknown, effect: string): void {
  const intent = replayed.record.ledger.findLast((entry) => entry.kind === "intent" && entry.effect === effect);
  const contrast = wasTurnedAway(result)
    ? { what: `${result.name} is now accepted`, recorded: result.text, now: "It would run." }
    : intent?.kind === "intent" &&
      compareAsJson(`${result.name} is given other arguments`, intent.arguments, args ?? null);
  if (contrast) replayed.differ(contrast);
}

async function serve(replayed: ReplayedAttempt, tool: Tool, args: unknown, ctx: ToolContext): Promise<unknown> {
  const result = replayed.record.exchanges.get(ctx.callId)?.result?.blocks[0];
  if (!result) throw new Refusal("The recording has no result for this call.");
  checkAdmission(replayed, result, args, ctx.callId);
  if (!tool.harness) replayed.served();
  const text = replayed.record.folder.readOutput(result);
  if (result.status !== "ok") throw new Refusal(text);
  await (tool.changes === "new child" ? tool.run(args, ctx) : applyInMemory(replayed, tool, args, ctx));
  return result.ending ? new Finish(text, result.ending) : text;
}

function forModel(replayed: ReplayedAttempt, gated: GatedTool): GatedTool {
  const { tool } = gated;
  if (tool.effect === "none") return gated;
  if (![SUBMIT, SUBMIT_AS_FILE].includes(tool.name)) {
    // The record holds a result as its after hooks left it, so they have nothing to be run on.
    return { ...gated, after: [], tool: { ...tool, run: (args, ctx) => serve(replayed, tool, args, ctx) } };
  }
  async function run(args: unknown, ctx: ToolContext): Promise<unknown> {
    const children = (await ctx.children.list()).filter((child) => child.awaited);
    // Which children this refusal names depends on the instant, which only the record knows.
    const isEarly = working(children).length + uncollected(children).length > 0;
    return isEarly ? serve(replayed, tool, args, ctx) : tool.run(args, ctx);
  }
  return { ...gated, tool: { ...tool, run } };
}

/** A function's last run makes its calls anew. The harness's own tools and `write_file` are harmless here; no other is. */
function forFunction(replayed: ReplayedAttempt, gated: GatedTool): GatedTool {
  const { tool } = gated;
  if (tool.effect === "none" || tool.harness || tool.changes === "whole file") return gated;
  const run = () => replayed.skip(`its function calls ${tool.name}, which has an effect`);
  return { ...gated, tool: { ...tool, run } };
}

/** `role` with its contracts, hooks and read-only tools as they are, and with no tool left that has an effect. */
export function withRecordedEffects(role: Role, replayed: ReplayedAttempt): Role {
  const stand = role.supply.kind === "model" ? forModel : forFunction;
  // A fitness function measures the world as a round left it, which only the record still knows.
  const fitness: Fitness = ({ number }) => {
    const judgement = roundsIn(replayed.record.messages)[number - 1]?.judgement;
    if (!judgement) throw new Error("The recording has no judgement of this round.");
    return judgement;
  };
  const declared = { ...role.declared, fitness: role.declared.fitness && fitness };
  return { ...role, declared, tools: new Map([...role.tools].map(([name, gated]) => [name, stand(replayed, gated)])) };
}
