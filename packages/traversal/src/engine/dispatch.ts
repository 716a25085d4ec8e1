import { setImmediate } from "node:timers/promises";
import { childName, gist } from "@ancalagon/contracts";
import { startTask, type RoleContext } from "@ancalagon/runtime";
import { nameAskTask } from "../stored/files.ts";
import type { AskRecord, Coverage } from "../stored/schemas.ts";
import type { Ask } from "./pass.ts";
import { plannerFor, type Planner } from "../reuse/planner.ts";
import { tryPrompt } from "./prompt.ts";
import type { Territory } from "./traversal-files.ts";

/** An ask whose process died is started again this often. It keeps its saved replies, so none is paid for twice. */
const RETRIES = 2;

/** How an ask comes to be made again. */
export type Renewal = Pick<AskRecord, "edition" | "why">;

/** All that a walk does to its run. */
export interface Dispatcher {
  /** Decides on a new ask and has that saved. If a model must answer it, then makes its task. */
  begin(ask: Ask, save: (record: AskRecord) => void, renewal?: Renewal): Promise<AskRecord>;
  /** Meets an ask that is on record. In a replay, throws if it would not be the same today. */
  revisit(ask: Ask, record: AskRecord): Promise<void>;
  /** Says how the files have changed under an answer. A replay finds just what the run was left with. */
  readonly findChange: Planner["findChange"];
  /** Starts a crashed ask again, unless it has had its tries. */
  retry(task: string): Promise<boolean>;
}

/** A replay has no live run, and its walk goes by the record alone. */
function fromRecord(planner: Planner, recorded: Coverage | undefined): Dispatcher {
  const stale = new Map(recorded?.stale?.map(({ task, reason }) => [task, reason]));
  const describe = ({ task, input }: Ask) => `${task} ${gist(JSON.stringify(input) ?? "")}`;
  return {
    begin: (ask) => Promise.reject(new Error(`It now makes an ask that the record does not have.\n${describe(ask)}`)),
    async revisit(ask, record) {
      const change = await planner.audit(ask, record);
      if (change !== undefined && !stale.has(ask.task))
        throw new Error(`An ask is not as it was: ${change}.\n${describe(ask)}`);
    },
    findChange: ({ task }) => Promise.resolve(stale.get(task)),
    retry: () => Promise.resolve(false),
  };
}

/** `recorded` is the coverage that a walk which is being replayed came to. */
export async function dispatcherFor(
  { project, attempt }: RoleContext,
  territory: Territory,
  signal: AbortSignal,
  recorded?: Coverage,
): Promise<Dispatcher> {
  if (!attempt) return fromRecord(await plannerFor({ project, territory, signal }), recorded);
  const { run, task: self } = attempt;
  const { max_depth } = project.config.limits;
  if (self.depth >= max_depth) {
    throw new Error(`Its asks would be ${self.depth + 1} deep, and limits.max_depth is ${max_depth}.`);
  }
  const earlier = run.stored.reuse && run.folder.dir.join(run.stored.reuse.path);
  const planner = await plannerFor({ project, territory, earlier, signal });

  return {
    async begin(ask, save, { edition, why } = {}) {
      // The event loop must turn now and then, or a pause would go unseen through thousands of these.
      await setImmediate(undefined, { signal });
      const { record: planned, spec } = await planner.plan(ask);
      const record = { ...planned, edition, why: spec && (why ?? planned.why) };
      // The record goes first: one with no task is begun again, but a task with no record would be lost to a rerun.
      save(record);
      if (!spec) return record;
      const id = nameAskTask(record);
      const key = `ask ${childName(self.name, id)}`;
      await startTask(run, spec, { kind: "child", by: self, key, id, awaited: true, summary: record.why ?? "" });
      return record;
    },

    async revisit(ask) {
      // This counts its files in the coverage, even if it went unanswered.
      await tryPrompt(territory, ask);
    },

    async findChange(...args) {
      await setImmediate(undefined, { signal });
      return planner.findChange(...args);
    },

    async retry(task) {
      const name = childName(self.name, task);
      for (let count = 1; count <= RETRIES; count++) {
        const cause = { source: "parent", key: `retry ${name} ${count}`, summary: "its walk retried it" } as const;
        if ((await run.bus.enqueue(name, ["crashed"], cause)).task.status !== "crashed") return true;
      }
      return false;
    },
  };
}
