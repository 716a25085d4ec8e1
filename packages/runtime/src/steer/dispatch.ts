import { suggestName, UsageError } from "@ancalagon/config";
import {
  JobKey,
  listFaults,
  Refusal,
  ROOT,
  type DispatchedJob,
  type NamedRoleConfig,
  type TaskState,
} from "@ancalagon/contracts";
import { parseInput } from "@ancalagon/profiles";
import * as v from "valibot";
import type { Run } from "../contexts.ts";
import { findRole } from "../project/find-entry.ts";
import { parseInputJson } from "../project/input-json.ts";
import { loadBareRole } from "../project/load-role.ts";
import { describeChanged, findChangedFiles } from "../project/pins.ts";
import { startTask } from "../run/start-task.ts";
import { nameJob } from "./name-job.ts";

/** A job that is on disk. Unless `isNew`, its key was used before and nothing was added. */
export interface AcceptedJob {
  readonly task: TaskState;
  readonly isNew: boolean;
}

/** Queues a job, for the operator or for a call by another task. The task's row is the record that its key was used. */
export async function submitJob(
  run: Run,
  role: NamedRoleConfig,
  { key, goal, input }: DispatchedJob,
  from?: { readonly by: TaskState; readonly key: string },
): Promise<AcceptedJob> {
  if (!run.stored.config.dispatcher.enabled) {
    throw new Refusal(
      "The dispatcher is off. It needs [dispatcher] enabled = true, and the run continued with --config.",
    );
  }
  const name = nameJob(key);
  const { kind, task } = await startTask(run, { goal, input, role }, { kind: "job", name, ...from });
  if (kind === "done") return { task, isNew: true };
  if (task.name !== name) throw new Refusal(`Task ${task.name} is cancelled, and can dispatch nothing.`);
  const earlier = run.folder.task(name).spec.read();
  const isSame =
    JSON.stringify([earlier.role.name, earlier.goal, earlier.input]) === JSON.stringify([role.name, goal, input]);
  if (isSame) return { task, isNew: false };
  throw new Refusal(`That key belongs to ${name}, which has another role, goal or input. New work needs a new key.`);
}

async function requireFit({ project, stored }: Run, role: NamedRoleConfig, job: DispatchedJob): Promise<void> {
  const edited = findChangedFiles(project, stored.modules);
  if (edited.length > 0) throw new UsageError(describeChanged(edited));
  const bare = await loadBareRole(project, role);
  const parsed = bare && parseInput(bare, job);
  if (parsed?.kind === "invalid")
    throw new UsageError(
      `The role ${role.name} needs an --input that fits its contract:\n${listFaults(parsed.faults)}`,
    );
}

/** A job whose input may still be text, as `inputJson`. Only the text can show that a number would be rounded. */
type GivenJob = DispatchedJob & { readonly inputJson?: string };

function parseJob({ inputJson, ...job }: GivenJob): DispatchedJob {
  if (inputJson === undefined) return job;
  const parsed = parseInputJson(inputJson);
  if (parsed.kind === "invalid") throw new UsageError(`--input is ${parsed.faults.join("; ")}`);
  return { ...job, input: parsed.value };
}

/** Checks the operator's job and queues it. It resolves once the job would survive a crash. */
export async function dispatchJob(run: Run, roleName: string, given: GivenJob): Promise<AcceptedJob> {
  const job = parseJob(given);
  const { config } = run.project;
  const role = findRole(config, roleName);
  if (!role)
    throw new UsageError(`This run has no role ${roleName}. ${suggestName(roleName, Object.keys(config.roles))}`);
  const key = v.safeParse(JobKey, job.key);
  if (!key.success) throw new UsageError(`The key ${key.issues[0].message}.`);
  if ((await run.bus.task(ROOT))?.status === "cancelled")
    throw new UsageError("This run was cancelled. Start another.");

  await requireFit(run, role, job);
  return submitJob(run, role, job);
}
