import { setImmediate } from "node:timers/promises";
import type { Spec } from "@ancalagon/contracts";
import { findModelSettings, loadRole } from "@ancalagon/runtime";
import { estimateFirstRequest } from "@ancalagon/session";
import type { Planner } from "../reuse/planner.ts";
import { readTraversalSettings } from "../settings.ts";
import { digest } from "../stored/digest.ts";
import { nameAskTask, nameEdition } from "../stored/files.ts";
import type { AskRecord } from "../stored/schemas.ts";
import { writeOwnTask } from "./ask-task.ts";
import type { Ask } from "./pass.ts";
import { nameMember, writeSharedTask, type OpenAsk } from "./share.ts";
import type { TraversalFiles } from "./traversal-files.ts";

/** An ask that is made again has its `edition`, and `why`. */
export interface WantedAsk extends Pick<AskRecord, "edition" | "why"> {
  readonly ask: Ask;
}

/** These asks are settled together. They have a `spec` when a model must answer them, in the task called `id`. */
export interface PlannedTask {
  readonly id: string;
  readonly members: readonly { readonly ask: Ask; readonly record: AskRecord }[];
  readonly spec?: Spec;
}

type Member = OpenAsk & { readonly record: AskRecord };

/** Asks share a task up to so many characters, or one for each token of a small model's window. That is a quarter of it. */
const SHARED_LENGTH = 32_000;

/**
 * Decides what becomes of a round's asks, and puts those that share a task together. `made` has the id of each task so far, and
 * gains those that are yielded. An ask beyond `max_asks` is left out, but an answer that is reused does not count.
 */
export async function* planRound(
  files: TraversalFiles,
  openPlanner: () => Promise<Planner>,
  wanted: readonly WantedAsk[],
  made: Set<string>,
): AsyncGenerator<PlannedTask> {
  if (wanted.length === 0) return;
  const { config } = files.project;
  const { askRole, plan, isReusable } = await openPlanner();
  const { max_asks } = readTraversalSettings(config);
  const longest = Math.min(SHARED_LENGTH, findModelSettings(config, askRole)?.context_window || Infinity);
  const filling = new Map<string, Member[]>();
  const hasRoom = () => made.size + filling.size < max_asks;

  function* close(touchpoint: string): Generator<PlannedTask> {
    const members = filling.get(touchpoint) ?? [];
    if (!members[0]) return;
    const id = `${touchpoint}-${digest(members.map(({ record }) => nameEdition(record)))}`;
    const spec = writeSharedTask(askRole, members[0].ask.contract, members);
    filling.delete(touchpoint);
    made.add(id);
    yield {
      id,
      members: members.map(({ ask, record }, index) => ({
        ask,
        record: { ...record, shared: { task: id, key: nameMember(ask, index) } },
      })),
      spec,
    };
  }

  function* share(member: Member): Generator<PlannedTask> {
    const { touchpoint, contract } = member.ask;
    const members = [...(filling.get(touchpoint) ?? []), member];
    const length = members.reduce((sum, { prompt }) => sum + prompt.length, 0);
    if (members.length > (contract.share ?? 1) || length > longest) yield* close(touchpoint);
    if (filling.has(touchpoint)) filling.set(touchpoint, members);
    else if (hasRoom()) filling.set(touchpoint, [member]);
  }

  for (const { ask, edition, why } of wanted) {
    // The event loop must turn now and then, or a pause would go unseen through thousands of asks.
    await setImmediate(undefined, { signal: files.signal });
    const mayBeMade = hasRoom() || filling.has(ask.touchpoint);
    if (!mayBeMade && !(await isReusable(ask))) continue;
    const { record: planned, prompt } = await plan(ask);
    const record = { ...planned, edition, why: prompt && (why ?? planned.why) };
    if (prompt && ask.contract.share !== undefined) yield* share({ ask, prompt, record });
    else {
      const id = nameAskTask(record);
      if (!record.reused) made.add(id);
      yield { id, members: [{ ask, record }], spec: prompt && writeOwnTask(askRole, ask, prompt.excerpts) };
    }
  }
  for (const touchpoint of filling.keys()) yield* close(touchpoint);
}

/** Returns a function that estimates the tokens of an ask's first request. */
export function makeEstimator({ project, workspace }: TraversalFiles): (spec: Spec) => Promise<number> {
  let last: { readonly key: string; readonly loaded: ReturnType<typeof loadRole> } | undefined;
  return async ({ goal, input, role: table }) => {
    const key = JSON.stringify(table);
    if (last?.key !== key) last = { key, loaded: loadRole(project, table) };
    const { role } = await last.loaded;
    return role ? estimateFirstRequest({ role, workspace, goal, input }) : 0;
  };
}
