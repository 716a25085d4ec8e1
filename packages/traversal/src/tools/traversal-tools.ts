import { childName, Refusal, TASK_PREFIX, taskFiles, type NamedRoleConfig } from "@ancalagon/contracts";
import { startTask, type Project, type RoleContext } from "@ancalagon/runtime";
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

async function startWalk({ project, attempt }: RoleContext, ctx: ToolContext, id: string, program: GeneratedProgram) {
  if (!attempt) throw new Refusal("A traversal runs only inside a supervised run.");
  const { run, task: parent } = attempt;
  const { max_depth } = project.config.limits;

  if (parent.depth + 2 > max_depth) {
    throw new Refusal(
      `A traversal and its asks need two levels below you, and tasks may nest only ${max_depth} deep (limits.max_depth).`,
    );
  }
  if (childName(parent.name, id).length > LONGEST_NAME)
    throw new Refusal("That task_id is too long at this depth. Use a shorter one.");
  const { contracts, forecast } = await checkRunnable(project, ctx, program);
  const role = makeGeneratedRole({ source: program.source, contracts });
  const spec = { goal: "Run the traversal.", input: program.input, role };
  const summary = "its program passed the check";
  await startTask(run, spec, { kind: "child", by: parent, key: ctx.effectId, id, awaited: true, summary });
  return `Task ${id} is queued. It will make ${forecast}\nCall idle to wait, and then collect_task.`;
}

function defineRunTool(context: RoleContext): Tool {
  const tool = defineTool({
    name: RUN,
    description:
      `Start a traversal as a task of yours, if it passes the same check as ${CHECK} makes. This returns at once: call idle, then collect_task. ` +
      "The result is { summary, complete, coverage, answer }, and collecting also saves it as " +
      `${TASK_PREFIX}collected/<task_id>.json. If complete is false the walk was partial, and you must say so.`,
    effect: "repeatable",
    input: RunArguments,
    run({ task_id, program, input }, ctx) {
      const given =
        typeof program === "string" ? { source: program, input: {} } : findLastChecked(context.project.host.fs, ctx);
      if (!given) throw new Refusal(`Give a program, or call ${CHECK} first.`);
      return startWalk(context, ctx, task_id, { source: given.source, input: input ?? given.input });
    },
  });
  // One call makes one task, however often a crash has it run again.
  return { ...tool, harness: "charged" };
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
  return defineRunTool(context);
}
