import {
  childName,
  GENERATED_ROLE,
  isAmong,
  readJson,
  Refusal,
  RETRYABLE,
  runFiles,
  SETTLED,
  shortName,
  Spec,
  taskFiles,
  type Child,
  type Children,
  type Collected,
  type TaskState,
} from "@ancalagon/contracts";
import { listFaults, namesOf } from "@ancalagon/tools";
import type { Setting } from "../host.ts";
import { outcomeOf } from "../run/state/outcomes.ts";
import { makeGapFinder } from "../run/state/gaps.ts";
import { outlineOf } from "../project/load-role.ts";
import type { Run } from "../run/open-run.ts";
import { openTask } from "../project/secrets.ts";

/** One task of a run, as its own attempt sees it. */
export interface Self {
  readonly run: Run;
  readonly setting: Setting;
  readonly task: TaskState;
}

function asChild({ name, status, summary, awaited, collectedBy, event }: TaskState): Child {
  return { task: shortName(name), status, summary, awaited, collected: collectedBy !== undefined, event };
}

/** The child that the model calls `id`. No name leads to another parent's child. */
export async function childOf({ run: { bus }, task }: Self, id: string): Promise<TaskState> {
  const child = await bus.task(childName(task.name, id));
  if (child?.parent === task.name) return child;
  const own = (await bus.tasks({ parent: task.name })).map(asChild);
  throw new Refusal(`You have no task ${JSON.stringify(id)}. Your tasks: ${namesOf(own) || "none yet"}.`);
}

/** Puts a child's answer file where its parent may read it, and gives the path to read. */
function handOver({ run, task }: Self, child: TaskState): string {
  const answer = run.host.fs.readBytes(openTask(run, child.name).answer.path);
  return openTask(run, task.name).saveCollected(shortName(child.name), answer);
}

/** An answer that some other program wrote has passed no gate, so it meets its role's contract here. */
async function checked({ run, setting }: Self, child: TaskState, result: Collected): Promise<Collected> {
  const { role } = readJson(run.host.fs, taskFiles(runFiles(run.dir).task(child.name)).spec, Spec);
  const parsed =
    (role.answer ?? role.answer_schema) && (await outlineOf(setting, role))?.supply.answer.parse(result.value);
  if (!parsed) return result;
  if (parsed.kind === "valid") return { ...result, value: parsed.value };
  return {
    task: result.task,
    kind: "failed",
    summary: `Its answer breaks its contract:\n${listFaults(parsed.faults)}`,
  };
}

async function resultOf(self: Self, child: TaskState): Promise<Collected> {
  const outcome = outcomeOf(self.run, child);
  const result = { task: shortName(child.name), kind: outcome.kind, summary: outcome.summary };
  if ("question" in outcome) return { ...result, question: outcome.question };
  if (!("value" in outcome)) return result;
  if (!outcome.spent) return checked(self, child, { ...result, value: outcome.value });
  const value =
    outcome.file === undefined && child.role !== GENERATED_ROLE
      ? outcome.value
      : Object.assign({}, outcome.value, { path: handOver(self, child) });
  return { ...result, value };
}

/** A task's children, read from the bus and their folders. */
export function childrenOf(self: Self): Children {
  const { bus } = self.run;
  const parent = self.task.name;

  async function chosen(id: string | undefined, key: string): Promise<readonly TaskState[]> {
    if (id === undefined) {
      return (await bus.tasks({ parent, statuses: SETTLED })).filter(({ collectedBy = key }) => collectedBy === key);
    }
    const child = await childOf(self, id);
    if (isAmong(SETTLED, child.status)) return [child];
    throw new Refusal(`Task ${id} is still working. Call idle to wait for it.`);
  }

  return {
    list: async () => (await bus.tasks({ parent })).map(asChild),
    find: async (id) => asChild(await childOf(self, id)),
    async collect(id, key) {
      const children = await chosen(id, key);
      const gaps = makeGapFinder(self.run, await bus.tasks({ statuses: RETRYABLE }));
      const results = await Promise.all(
        children.map(async (child) => {
          const partial = gaps.findCaveat(child);
          return { ...(partial !== undefined && { partial }), ...(await resultOf(self, child)) };
        }),
      );
      const fresh = children.filter((child) => child.collectedBy === undefined).map((child) => child.agent);
      if (fresh.length > 0) await bus.collect(fresh, key);
      return results;
    },
  };
}
