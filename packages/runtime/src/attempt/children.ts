import {
  childName,
  isAmong,
  listFaults,
  Refusal,
  RETRYABLE,
  SETTLED,
  shortName,
  type Child,
  type Children,
  type Collected,
  type TaskState,
} from "@ancalagon/contracts";
import type { TaskFolder } from "@ancalagon/store";
import { listChildNames } from "@ancalagon/tools";
import type { AttemptContext, Project } from "../contexts.ts";
import { loadBareRole } from "../project/load-role.ts";
import { makeGapFinder } from "../run/state/gaps.ts";
import { readOutcome } from "../run/state/outcomes.ts";

function asChild({ name, status, summary, awaited, collectedBy, event }: TaskState): Child {
  return { task: shortName(name), status, summary, awaited, collected: collectedBy !== undefined, event };
}

/** Returns the child that the model calls `id`. No name leads to another parent's child. */
export async function findChild({ run: { bus }, task }: AttemptContext, id: string): Promise<TaskState> {
  const child = await bus.task(childName(task.name, id));
  if (child?.parent === task.name) return child;
  const own = (await bus.tasks({ parent: task.name })).map(asChild);
  throw new Refusal(`You have no task ${JSON.stringify(id)}. Your tasks: ${listChildNames(own) || "none yet"}.`);
}

/** Checks an answer against its role's contract. One that some other program wrote has passed no gate yet. */
async function checkForeignAnswer(project: Project, folder: TaskFolder, result: Collected): Promise<Collected> {
  const { role } = folder.spec.read();
  const hasContract = role.answer ?? role.answer_schema;
  const parsed = hasContract && (await loadBareRole(project, role))?.supply.answer.parse(result.value);
  if (!parsed) return result;
  if (parsed.kind === "valid") return { ...result, value: parsed.value };
  const summary = `Its answer breaks its contract:\n${listFaults(parsed.faults)}`;
  return { task: result.task, kind: "failed", summary };
}

/** Returns a settled child's result. An answer file is copied to where the parent may read it, and the result has that path. */
async function takeResult({ run, task }: AttemptContext, child: TaskState): Promise<Collected> {
  const outcome = readOutcome(run, child);
  const result = { task: shortName(child.name), kind: outcome.kind, summary: outcome.summary };
  if ("question" in outcome) return { ...result, question: outcome.question };
  if (!("value" in outcome)) return result;

  const folder = run.folder.task(child.name);
  const answered = { ...result, value: outcome.value };
  if (!outcome.spent) return checkForeignAnswer(run.project, folder, answered);
  const hasFile = outcome.file !== undefined || (folder.answer.exists() && folder.spec.read().role.program);
  if (!hasFile) return answered;
  const path = run.folder.task(task.name).saveCollected(result.task, folder.fs.readBytes(folder.answer.path));
  return { ...result, value: Object.assign({}, outcome.value, { path }) };
}

/** Returns a task's children, which are read from the bus and their folders. */
export function createChildren(attempt: AttemptContext): Children {
  const { bus } = attempt.run;
  const parent = attempt.task.name;

  async function choose(id: string | undefined, key: string): Promise<readonly TaskState[]> {
    if (id === undefined) {
      return (await bus.tasks({ parent, statuses: SETTLED })).filter(({ collectedBy = key }) => collectedBy === key);
    }
    const child = await findChild(attempt, id);
    if (isAmong(SETTLED, child.status)) return [child];
    throw new Refusal(`Task ${id} is still working. Call idle to wait for it.`);
  }

  return {
    list: async () => (await bus.tasks({ parent })).map(asChild),
    find: async (id) => asChild(await findChild(attempt, id)),
    async collect(id, key) {
      const children = await choose(id, key);
      const gaps = makeGapFinder(attempt.run, await bus.tasks({ statuses: RETRYABLE }));
      const results = await Promise.all(
        children.map(async (child) => {
          const partial = gaps.findCaveat(child);
          return { ...(partial !== undefined && { partial }), ...(await takeResult(attempt, child)) };
        }),
      );
      const fresh = children.filter((child) => child.collectedBy === undefined).map((child) => child.agent);
      if (fresh.length > 0) await bus.collect(fresh, key);
      return results;
    },
  };
}
