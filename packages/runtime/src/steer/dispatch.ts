import { createHash } from "node:crypto";
import { suggestion, UsageError } from "@ancalagon/config";
import {
  JobKey,
  readJson,
  Refusal,
  ROOT,
  runFiles,
  Spec,
  taskFiles,
  type Job,
  type TaskState,
} from "@ancalagon/contracts";
import { parseInput } from "@ancalagon/session";
import { listFaults } from "@ancalagon/tools";
import * as v from "valibot";
import { createTask } from "../run/start-task.ts";
import { parseInputJson } from "../project/input-json.ts";
import { changedFiles, describeChanged } from "../project/pins.ts";
import { outlineOf } from "../project/load-role.ts";
import type { Run } from "../run/open-run.ts";
import { entryOf, withSetting } from "../project/project.ts";

/** A job that is on disk. Unless `isNew`, its key was used before and nothing was added. */
export interface Accepted {
  readonly task: TaskState;
  readonly isNew: boolean;
}

/** The task that a key names. No `task_id` has a "+", and keys that differ only in case still get two folders. */
export function jobName(key: string): string {
  if (/^[a-z\d_-]{1,64}$/.test(key)) return `job+${key}`;
  const readable = key.replaceAll(/[^\w-]+/g, "-").slice(0, 40);
  return `job+${readable}+${createHash("sha256").update(key).digest("hex").slice(0, 16)}`;
}

/** Queues a job, for the operator or for the call `from.key` of the task `from.sender`. A task's row is its key's record. */
export async function submitJob(
  run: Run,
  role: Spec["role"],
  { key, goal, input }: Job,
  from?: { readonly sender: string; readonly key: string },
): Promise<Accepted> {
  if (!run.stored.config.dispatcher.enabled) {
    throw new Refusal(
      "The dispatcher is off. It needs [dispatcher] enabled = true, and the run continued with --config.",
    );
  }
  const name = jobName(key);
  const job = { name, parent: undefined, awaited: false, dispatched: true, sender: from?.sender };
  const cause = { source: from ? "parent" : "operator", key: from?.key, summary: "it was dispatched" } as const;
  const { kind, task } = await createTask(run, job, { goal, input, role }, cause);
  if (kind === "done") return { task, isNew: true };
  if (task.name !== name) throw new Refusal(`Task ${task.name} is cancelled, and can dispatch nothing.`);
  const earlier = readJson(run.host.fs, taskFiles(runFiles(run.dir).task(name)).spec, Spec);
  const isSame =
    JSON.stringify([earlier.role.name, earlier.goal, earlier.input]) === JSON.stringify([role.name, goal, input]);
  if (isSame) return { task, isNew: false };
  throw new Refusal(`That key belongs to ${name}, which has another role, goal or input. New work needs a new key.`);
}

async function requireFit({ host, dir, stored }: Run, role: Spec["role"], job: Job): Promise<void> {
  const base = dir.join(stored.base.path);
  const edited = changedFiles(host.fs, base, stored.modules);
  if (edited.length > 0) throw new UsageError(describeChanged(edited));
  const outline = await withSetting(host, { config: stored.config, base }, (setting) => outlineOf(setting, role));
  const parsed = outline && parseInput(outline, job);
  if (parsed?.kind === "invalid")
    throw new UsageError(
      `The role ${role.name} needs an --input that fits its contract:\n${listFaults(parsed.faults)}`,
    );
}

/** A job whose input may still be text, as `inputJson`. Only the text can show that a number would be rounded. */
type GivenJob = Job & { readonly inputJson?: string };

function parseJob({ inputJson, ...job }: GivenJob): Job {
  if (inputJson === undefined) return job;
  const parsed = parseInputJson(inputJson);
  if (parsed.kind === "invalid") throw new UsageError(`--input is ${parsed.faults.join("; ")}`);
  return { ...job, input: parsed.value };
}

/** Checks the operator's job and queues it. It resolves once the job would survive a crash. */
export async function dispatchJob(run: Run, roleName: string, given: GivenJob): Promise<Accepted> {
  const job = parseJob(given);
  const { roles } = run.stored.config;
  const config = entryOf(roles, roleName);
  if (!config) throw new UsageError(`This run has no role ${roleName}. ${suggestion(roleName, Object.keys(roles))}`);
  const key = v.safeParse(JobKey, job.key);
  if (!key.success) throw new UsageError(`The key ${key.issues[0].message}.`);
  if ((await run.bus.task(ROOT))?.status === "cancelled")
    throw new UsageError("This run was cancelled. Start another.");
  const role = { name: roleName, ...config };
  await requireFit(run, role, job);
  return submitJob(run, role, job);
}
