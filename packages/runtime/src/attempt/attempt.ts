import { once } from "node:events";
import {
  makeFailure,
  NOTHING_SPENT,
  ROOT,
  timestamp,
  type Ending,
  type Spec,
  type TaskState,
} from "@ancalagon/contracts";
import { PurePath } from "@ancalagon/fs";
import type { Role } from "@ancalagon/profiles";
import { NO_MODEL, runAttempt, toEnding } from "@ancalagon/session";
import { maskEnding, openRunFolder } from "@ancalagon/store";
import type { AttemptContext, Host, Run } from "../contexts.ts";
import { collectTables } from "../host.ts";
import { loadRole } from "../project/load-role.ts";
import { findModelSettings, withoutReasoning } from "../project/models.ts";
import { describeChanged, findChangedFiles, findChangedPins, pinModules } from "../project/pins.ts";
import { dropKeys } from "../project/secrets.ts";
import { openRunBus } from "../run/bus.ts";
import { createRun } from "../run/open-run.ts";
import { readStoredConfig } from "../run/stored-config.ts";
import { createAgentBus } from "./agent-bus.ts";
import { makeBoundary } from "./boundary.ts";
import { createChildren } from "./children.ts";
import { guardAttempt, type AttemptGuard } from "./guard-attempt.ts";
import { openMeteredModel } from "./meter.ts";

const START_POLL_MS = 2;
const START_WITHIN_MS = 10_000;

/**
 * Returns the task once the bus has `agent` as running it. A supervisor that died before recording that has left no
 * handle on this attempt, and the next one may start another, so this one must not begin.
 */
async function awaitAdmission({ bus, host }: Run, name: string, agent: number): Promise<TaskState | undefined> {
  const deadline = host.clock.now() + START_WITHIN_MS;
  for (;;) {
    const task = await bus.task(name);
    if (task?.agent !== agent) return undefined;
    if (task.status === "running") return task;
    if (task.status !== "claimed" || host.clock.now() > deadline) return undefined;
    await host.clock.sleep(START_POLL_MS);
  }
}

/** Loads a task's role from the code that the run pinned and no other, or else returns how the attempt ends. */
async function loadPinnedRole(attempt: AttemptContext, spec: Spec): Promise<{ kind: "loaded"; role: Role } | Ending> {
  const { project, stored } = attempt.run;
  const edited = findChangedFiles(project, stored.modules);
  if (edited.length > 0) return { kind: "paused", cause: "changed_code", summary: describeChanged(edited) };
  const { role, faults } = await loadRole(project, spec.role, attempt);
  const changed = findChangedPins(stored.modules, pinModules(project));
  if (changed.length > 0) return { kind: "paused", cause: "changed_code", summary: describeChanged(changed) };
  if (role && faults.length === 0) return { kind: "loaded", role };
  return makeFailure(faults.map(({ key, message }) => `${key}: ${message}`).join("\n"));
}

function chooseModel(run: Run, spec: Spec, role: Role) {
  const settings = role.supply.kind === "model" ? findModelSettings(run.project.config, spec.role) : undefined;
  if (!settings) return { model: NO_MODEL };
  return openMeteredModel(run, spec.reasoning === "off" ? withoutReasoning(settings) : settings);
}

/** Returns who set a task's goal. */
export function findGoalOrigin({ parent, sender }: TaskState): "operator" | "parent" {
  return (parent ?? sender) === undefined ? "operator" : "parent";
}

async function work(attempt: AttemptContext, spec: Spec, role: Role, guard: AttemptGuard): Promise<void> {
  const { run, task } = attempt;
  const { host, project, stored } = run;
  const folder = run.folder.task(task.name);
  folder.watches.noteChanges(project.base, timestamp(host.clock));
  // The schema is kept so that the answer can be exported when the code that defines it has changed or gone.
  if (task.name === ROOT) folder.answerSchema.write(role.supply.answer.jsonSchema);
  await runAttempt({
    task: task.name,
    agent: task.agent,
    origin: findGoalOrigin(task),
    goal: spec.goal,
    input: spec.input,
    dir: folder.dir,
    role,
    fs: host.fs,
    clock: host.clock,
    signal: guard.signal,
    checkIn: guard.checkIn,
    onEvent: guard.onEvent,
    ...chooseModel(run, spec, role),
    boundary: makeBoundary(project, run.folder.dir, stored),
    bus: createAgentBus(attempt),
    children: createChildren(attempt),
    letterbox: folder.notes,
    compactAboveTokens: project.config.limits.compact_above_tokens,
    secrets: project.secrets,
  });
}

/** Runs one attempt in this process, over a run that is open already. Once `killed` aborts it writes nothing more. */
export async function attemptTask(shared: Run, name: string, agent: number, killed?: AbortSignal): Promise<void> {
  const task = await awaitAdmission(shared, name, agent);
  if (!task) return;
  let role: Role | undefined;
  const mustFinish = (tool: string) => role?.tools.get(tool)?.tool.effect === "unsafe";
  await using guard = guardAttempt(shared, task, { killed, mustFinish });
  // The attempt has a run of its own, which writes through the guard and loads only what this role names.
  const { host, folder, stored, bus } = shared;
  const own = createRun({ ...host, fs: guard.fs }, folder.dir, stored, bus);
  const outcome = own.folder.task(name).outcome(agent);
  try {
    await using run = own;
    const spec = run.folder.task(name).spec.read();
    const loaded = await loadPinnedRole({ run, task }, spec);
    if (loaded.kind !== "loaded") return outcome.write({ ...loaded, spent: NOTHING_SPENT });
    role = loaded.role;
    // With no supervisor to kill it, a cancelled worker must not wait for a tool that ignores its signal.
    await Promise.race([work({ run, task }, spec, role, guard), once(guard.lost, "abort")]);
  } catch (error) {
    if (guard.lost.aborted) return;
    // Once an outcome is written it stands, whatever went wrong while tidying up.
    if (outcome.exists()) throw error;
    const ending = toEnding(error, guard.signal);
    if (ending.kind !== "paused") return outcome.write({ ...ending, spent: NOTHING_SPENT });
    // With no outcome a full disk would pass for a crash, and its cause would be lost. The bus may still have room.
    await bus.record(agent, "paused", { source: "worker", ...maskEnding(folder.secrets, ending) });
  }
}

/** Does all that a worker process does. */
export async function runWorker(host: Host, taskDir: string, agent: number): Promise<void> {
  const { name, parent } = PurePath.of(taskDir);
  const folder = openRunFolder(host.fs, parent.parent);
  const stored = readStoredConfig(folder, collectTables(host));
  dropKeys(stored.config);
  await using bus = await openRunBus(host, folder);
  await attemptTask(createRun(host, folder.dir, stored, bus), name, agent);
}
