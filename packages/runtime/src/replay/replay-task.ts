import { ANSWERED, isAmong } from "@ancalagon/contracts";
import { overlayOn, type Overlay } from "@ancalagon/fs";
import { recordedModel } from "@ancalagon/llm";
import { runAttempt, type Role } from "@ancalagon/session";
import { rewind } from "@ancalagon/store";
import type { Boundary } from "@ancalagon/tools";
import type { AttemptLog } from "../run/state/attempt-log.ts";
import { originOf } from "../attempt/attempt.ts";
import type { Setting } from "../host.ts";
import type { Run } from "../run/open-run.ts";
import { secretsIn } from "../project/secrets.ts";
import { describeCut } from "../task-cut.ts";
import { childrenAsTheyEnded, childrenAsTheyWere, recordedBus } from "./brood.ts";
import { disarmed } from "./effects.ts";
import { Follower } from "./follower.ts";
import { spanOf, type TaskRecord } from "./record.ts";

/** What the replays of all a run's tasks share. */
export interface Theatre {
  readonly run: Run;
  readonly setting: Setting;
  readonly boundary: Boundary;
  readonly isOwnWork: (path: string) => boolean;
}

/** Shows the task's folder as the attempt found it. */
function rewindTo(fs: Overlay, record: TaskRecord, attempt: AttemptLog): void {
  const { folder, messages } = record;
  const cut = describeCut({
    purpose: "replay",
    moment: attempt.queued.ts,
    messages,
    kept: spanOf(record, attempt).start,
    attempts: record.attempts.filter(({ agent }) => agent < attempt.agent),
    childEvents: record.childEvents.filter(({ id }) => id < attempt.queued.id),
  });
  rewind(folder, { fs, dir: folder.dir }, cut);
}

/** A function runs from the top each time, so only the attempts in which it came to an end are worth running. */
function isWorthRunning(record: TaskRecord, role: Role, attempt: AttemptLog): boolean {
  if (role.supply.kind === "function") return isAmong([...ANSWERED, "failed"], attempt.ended?.status ?? "running");
  const { start, end } = spanOf(record, attempt);
  return end > start;
}

async function replayAttempt(theatre: Theatre, follower: Follower, role: Role, attempt: AttemptLog): Promise<void> {
  const { setting, boundary } = theatre;
  const { record } = follower;
  const { task, spec } = record;
  const { host } = theatre.run;
  const fs = follower.watchedFs();
  const self = { run: { ...theatre.run, host: { ...host, fs } }, setting, task };

  const refused = record.accesses.filter(({ kind, agent }) => kind === "written" && agent === attempt.agent);
  const written = new Set(refused.map(({ path }) => fs.realPath(boundary.base.join(path)).text));
  const ending = await runAttempt({
    task: task.name,
    agent: attempt.agent,
    origin: originOf(task),
    goal: spec.goal,
    input: spec.input,
    dir: record.folder.dir,
    role: disarmed(role, follower),
    model: recordedModel(host.fs, theatre.run.dir),
    // Files have been edited or copied since, so only the record knows which of them an agent had written by then.
    boundary: { ...boundary, began: Number.MAX_SAFE_INTEGER },
    fs: {
      ...fs,
      stat: (path) => ({ ...fs.stat(path), ...(written.has(path.text) && { ctimeMs: Infinity }) }),
    },
    clock: host.clock,
    signal: follower.signal,
    bus: recordedBus(self, (contrast) => follower.differ(contrast)),
    children:
      role.supply.kind === "model"
        ? childrenAsTheyWere(self, record, attempt, () => follower.done)
        : childrenAsTheyEnded(self, record, attempt),
    letterbox: follower.letterbox(),
    compact: ({ transcript }) => follower.restoreCheckpoints(transcript),
    recorded: record.messages,
    secrets: secretsIn(setting.config, host.env),
  });
  follower.finish(ending);
}

/** Runs a task's attempts again, in memory, until one differs. Gives a follower for each that it ran. */
export async function replayTask(theatre: Theatre, record: TaskRecord, role: Role): Promise<readonly Follower[]> {
  const fs = overlayOn(theatre.run.host.fs);

  const followers: Follower[] = [];
  for (const attempt of record.attempts.filter((candidate) => isWorthRunning(record, role, candidate))) {
    const follower = new Follower(record, attempt, fs, theatre.isOwnWork);
    followers.push(follower);
    rewindTo(fs, record, attempt);
    await replayAttempt(theatre, follower, role, attempt);
    if (follower.difference ?? follower.skipped) break;
  }
  return followers;
}
