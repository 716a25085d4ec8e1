import { childName, Refusal, TASK_PREFIX, taskFiles, type NamedRoleConfig } from "@ancalagon/contracts";
import {
  describeSpend,
  findModelSettings,
  forecastSpend,
  isLargeSpend,
  startTask,
  type Project,
  type RoleContext,
} from "@ancalagon/runtime";
import { findSandboxFault } from "@ancalagon/sandbox";
import { defineTool, omittable, TaskId, type Tool, type ToolContext } from "@ancalagon/tools";
import * as v from "valibot";
import { loadAskRole } from "../engine/ask-role.ts";
import { makeGeneratedRole } from "../engine/load-run.ts";
import type { GeneratedProgram } from "../engine/sandbox.ts";
import { readTraversalSettings } from "../settings.ts";
import { digest } from "../stored/digest.ts";
import { checkProgram, NO_ASKS } from "./check-program.ts";
import { GUIDE } from "./guide.ts";
import { CHECK, CheckArguments, chooseProgram, findLastChecked, Input, ProgramSource } from "./last-program.ts";

const RUN = "run_traversal";

/** A task's name is its folder's, and an ask adds up to 60 characters to its traversal's. */
const LONGEST_NAME = 255 - 60;

const RunArguments = v.object({
  task_id: TaskId,
  program: omittable(
    ProgramSource,
    `The program's whole source; leave it out to run the one that you last gave ${CHECK}`,
  ),
  input: omittable(Input, "The walk's input; the default is the one that was checked with the program"),
});

async function checkRunnable(project: Project, ctx: ToolContext, program: GeneratedProgram) {
  const checked = await checkProgram(project, ctx, program);
  const hasRole = readTraversalSettings(project.config).role !== undefined;
  if (!hasRole && Object.keys(checked.contracts.touchpoints).length > 0) throw new Refusal(NO_ASKS);
  return checked;
}

/** Saves what a walk returned beside the task's other outputs. Its name goes by its content, so a replay gives the same. */
function saveResult({ workspace: { fs, taskDir } }: ToolContext, answer: unknown): string {
  const path = taskFiles(taskDir).outputs.join(`0-checked-${digest(answer).slice(0, 8)}.json`);
  fs.writeCopy(path, JSON.stringify(answer ?? null));
  return TASK_PREFIX + path.relativeTo(taskDir);
}

function defineCheckTool(project: Project, role: NamedRoleConfig | undefined): Tool {
  const { max_asks } = readTraversalSettings(project.config);
  const tools = role?.tools.map((tool) => (typeof tool === "string" ? tool : tool.name)).join(", ") || "none";
  const asks = role ? `It may make ${max_asks} asks. Their agents' tools: ${tools}.` : NO_ASKS;
  return defineTool({
    name: CHECK,
    description:
      "Try a traversal out on made-up answers, at no cost: gives its faults with line numbers, or how many asks it would make.\n\n" +
      `${GUIDE}\n${asks}`,
    effect: "none",
    input: CheckArguments,
    async run(args, ctx) {
      const { forecast, details, answer } = await checkRunnable(
        project,
        ctx,
        chooseProgram(project.host.fs, args, ctx),
      );
      const saved = `All that it returned is in ${saveResult(ctx, answer)}, for query_json.`;
      return [`The program passes. It would make ${forecast}`, saved, ...details].join("\n\n");
    },
  });
}

type RunArguments = v.InferOutput<typeof RunArguments>;

/** Checks all that a call of `run_traversal` must pass, and returns the task that it would start. */
async function planWalk({ project, attempt }: RoleContext, ctx: ToolContext, args: RunArguments) {
  const { task_id, program, input } = args;
  const given = typeof program === "string" ? { source: program, input: {} } : findLastChecked(project.host.fs, ctx);
  if (!given) throw new Refusal(`Give a program, or call ${CHECK} first.`);
  if (!attempt) throw new Refusal("A traversal runs only inside a supervised run.");
  const { max_depth } = project.config.limits;
  if (attempt.task.depth + 2 > max_depth) {
    throw new Refusal(
      `A traversal and its asks need two levels below you, and tasks may nest only ${max_depth} deep (limits.max_depth).`,
    );
  }
  if (childName(attempt.task.name, task_id).length > LONGEST_NAME)
    throw new Refusal("That task_id is too long at this depth. Use a shorter one.");
  const generated = { source: given.source, input: input ?? given.input };
  const { contracts, forecast, size } = await checkRunnable(project, ctx, generated);
  const role = makeGeneratedRole({ source: given.source, contracts });
  return { attempt, spec: { goal: "Run the traversal.", input: generated.input, role }, forecast, size };
}

function defineRunTool(context: RoleContext, askRole: NamedRoleConfig | undefined): Tool<RunArguments> {
  const { config } = context.project;
  let last: { readonly callId: string; readonly plan: ReturnType<typeof planWalk> } | undefined;

  /** A check takes three passes, so what `askFirst` has found serves the call itself. */
  function plan(args: RunArguments, ctx: ToolContext): ReturnType<typeof planWalk> {
    if (last?.callId !== ctx.callId) last = { callId: ctx.callId, plan: planWalk(context, ctx, args) };
    return last.plan;
  }

  async function askFirst(args: RunArguments, ctx: ToolContext): Promise<string | undefined> {
    // A plan that fails is reported when the call runs.
    const [planned] = await Promise.allSettled([plan(args, ctx)]);
    if (planned.status === "rejected" || !askRole) return undefined;
    const spend = forecastSpend(planned.value.size, findModelSettings(config, askRole));
    return isLargeSpend(spend) ? describeSpend(spend) : undefined;
  }

  const tool = defineTool({
    name: RUN,
    description:
      `Start a traversal as a task of yours, if it passes the same check as ${CHECK} makes. This returns at once: call idle, then collect_task. ` +
      "The result is { summary, complete, coverage, answer }, and collecting also saves it as " +
      `${TASK_PREFIX}collected/<task_id>.json. If complete is false the walk was partial, and you must say so.`,
    effect: "repeatable",
    input: RunArguments,
    async run(args, ctx) {
      const { attempt, spec, forecast } = await plan(args, ctx);
      const start = { by: attempt.task, key: ctx.effectId, id: args.task_id, summary: "its program passed the check" };
      await startTask(attempt.run, spec, { kind: "child", awaited: true, ...start });
      return `Task ${args.task_id} is queued. It will make ${forecast}\nCall idle to wait, and then collect_task.`;
    },
  });
  // One call makes one task, however often a crash has it run again.
  return { ...tool, harness: "charged", ...(readTraversalSettings(config).approve_large && { askFirst }) };
}

/** Loads `check_traversal` or `run_traversal` for a role. Throws what keeps the role from having it. */
export async function loadTraversalTool(name: string, context: RoleContext): Promise<Tool> {
  const { project, role } = context;
  const askRole = readTraversalSettings(project.config).role === undefined ? undefined : await loadAskRole(project);
  const fault = project.config.sandbox.strategy === "none" ? undefined : findSandboxFault();
  if (fault) throw new Error(`generated code runs only in a sandbox, and ${fault}`);
  if (name === CHECK) return defineCheckTool(project, askRole);
  const lacking = [CHECK, "collect_task"].filter((tool) => !role.tools.includes(tool));
  if (lacking.length > 0) throw new Error(`this role also needs ${lacking.map((tool) => `"${tool}"`).join(" and ")}`);
  return defineRunTool(context, askRole);
}
