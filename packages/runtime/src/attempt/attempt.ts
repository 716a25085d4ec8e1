import { once } from "node:events";
import {
  failure,
  NOTHING_SPENT,
  readJson,
  ROOT,
  runFiles,
  Spec,
  taskFiles,
  timestamp,
  writeJson,
  type Ending,
  type TaskState,
} from "@ancalagon/contracts";
import { PurePath } from "@ancalagon/fs";
import { endingFor, modelFor, NO_MODEL, runAttempt, type Role } from "@ancalagon/session";
import { maskEnding } from "@ancalagon/store";
import { agentBusOf } from "./agent-bus.ts";
import { boundaryOf } from "./boundary.ts";
import { childrenOf, type Self } from "./children.ts";
import type { Host, Setting } from "../host.ts";
import { meterFor } from "./meter.ts";
import { settingsFor, withoutReasoning, withRememberedAddress } from "../project/models.ts";
import { changedFiles, changedSources, describeChanged, pinsOf } from "../project/pins.ts";
import { loadRole } from "../project/load-role.ts";
import { withBus, type Run } from "../run/open-run.ts";
import { dropKeys, openTask, secretsIn } from "../project/secrets.ts";
import { withSetting } from "../project/project.ts";
import { readStoredConfig } from "../run/stored-config.ts";
import { admission, tether, type Tether } from "./guard-attempt.ts";

/** The task's role, loaded from the code that the run pinned and no other, or else how the attempt ends. */
async function pinnedRole({ stored }: Run, setting: Setting, spec: Spec): Promise<Role | Ending> {
  const edited = changedFiles(setting.host.fs, setting.base, stored.modules);
  if (edited.length > 0) return { kind: "paused", cause: "changed_code", summary: describeChanged(edited) };
  const { role, faults } = await loadRole(setting, spec.role);
  const changed = changedSources(stored.modules, pinsOf(setting));
  if (changed.length > 0) return { kind: "paused", cause: "changed_code", summary: describeChanged(changed) };
  if (role && faults.length === 0) return role;
  return failure(faults.map(({ key, message }) => `roles.${spec.role.name}.${key}: ${message}`).join("\n"));
}

function modelOf({ run, setting: { config, base } }: Self, spec: Spec, role: Role) {
  const { host, bus } = run;
  const usual = role.supply.kind === "model" ? settingsFor(config, spec.role) : undefined;
  if (!usual) return { model: NO_MODEL };
  const settings = spec.reasoning === "off" ? withoutReasoning(usual) : usual;
  return {
    model: modelFor(withRememberedAddress(run, settings), { ...host, base }),
    meter: meterFor(bus, config.limits, settings),
  };
}

/** Who set a task's goal. */
export function originOf({ parent, sender }: TaskState): "operator" | "parent" {
  return (parent ?? sender) === undefined ? "operator" : "parent";
}

async function work(self: Self, spec: Spec, role: Role, { signal, checkIn, onEvent }: Tether): Promise<void> {
  const { run, setting, task } = self;
  const { fs, clock, env } = run.host;
  const dir = runFiles(run.dir).task(task.name);
  const folder = openTask(run, task.name);
  folder.watches.noteChanges(setting.base, timestamp(clock));
  // Kept so that the answer can be exported when the code that defines it has changed or gone.
  if (task.name === ROOT) folder.answerSchema.write(role.supply.answer.jsonSchema);
  await runAttempt({
    task: task.name,
    agent: task.agent,
    origin: originOf(task),
    goal: spec.goal,
    input: spec.input,
    dir,
    role,
    fs,
    clock,
    signal,
    checkIn,
    onEvent,
    ...modelOf(self, spec, role),
    boundary: boundaryOf(run, setting.base),
    bus: agentBusOf(self),
    children: childrenOf(self),
    letterbox: folder.notes,
    compactAboveTokens: setting.config.limits.compact_above_tokens,
    secrets: secretsIn(setting.config, env),
  });
}

async function attempt(run: Run, task: TaskState, killed: AbortSignal | undefined): Promise<void> {
  const files = taskFiles(runFiles(run.dir).task(task.name));
  let role: Role | undefined;
  const tie = tether(run, task, { killed, mustFinish: (name) => role?.tools.get(name)?.tool.effect === "unsafe" });
  const host = { ...run.host, fs: tie.fs };
  const mask = (ending: Ending) => maskEnding(secretsIn(run.stored.config, host.env), ending);
  const end = (ending: Ending) =>
    writeJson(host.fs, files.outcome(task.agent), { ...mask(ending), spent: NOTHING_SPENT });
  try {
    await withSetting(
      host,
      { config: run.stored.config, base: run.dir.join(run.stored.base.path), attempt: { run: { ...run, host }, task } },
      async (setting) => {
        const spec = readJson(host.fs, files.spec, Spec);
        const loaded = await pinnedRole(run, setting, spec);
        if ("kind" in loaded) return end(loaded);
        role = loaded;
        // With no supervisor to kill it, a cancelled worker must not wait for a tool that ignores its signal.
        await Promise.race([work({ run: { ...run, host }, setting, task }, spec, role, tie), once(tie.lost, "abort")]);
      },
    );
  } catch (error) {
    if (tie.lost.aborted) return;
    // Once an outcome is written it stands, whatever went wrong while tidying up.
    if (host.fs.stat(files.outcome(task.agent)).kind !== "missing") throw error;
    const ending = endingFor(error, tie.signal);
    // With no outcome a full disk would pass for a crash, and its cause would be lost. The bus may still have room.
    if (ending.kind === "paused") await run.bus.record(task.agent, "paused", { source: "worker", ...mask(ending) });
    else end(ending);
  } finally {
    await tie.release();
  }
}

/** Runs one attempt in this process, over a run that is open already. Once `killed` aborts it writes nothing more. */
export async function attemptTask(run: Run, name: string, agent: number, killed?: AbortSignal): Promise<void> {
  const task = await admission(run, name, agent);
  if (task) await attempt(run, task, killed);
}

/** All that a worker process does. */
export function runWorker(host: Host, taskDir: string, agent: number): Promise<void> {
  const folder = PurePath.of(taskDir);
  const dir = folder.parent.parent;
  const stored = readStoredConfig(host.fs, dir);
  dropKeys(stored.config);
  return withBus(host, dir, (bus) => attemptTask({ host, dir, stored, bus }, folder.name, agent));
}
