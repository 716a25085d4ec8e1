import { UsageError } from "@ancalagon/config";
import {
  ANSWERED,
  counted,
  ForkPlan,
  isAmong,
  ROOT,
  runFiles,
  timestamp,
  writeJson,
  type Message,
} from "@ancalagon/contracts";
import { PurePath, type PathLike } from "@ancalagon/fs";
import { rewind, type TaskFolder } from "@ancalagon/store";
import { openCalls, readTranscript } from "@ancalagon/transcript";
import { defaultAddress } from "../run/amend.ts";
import { attemptsIn, type AttemptLog } from "../run/state/attempt-log.ts";
import { refuseFaults, survey } from "../project/check.ts";
import { runsFolder } from "../run/choose-run.ts";
import type { Host } from "../host.ts";
import { isSupervised, withLock } from "../run/lock.ts";
import { makeRunFolder, requireEmpty } from "../run/new-run-folder.ts";
import { pinsOf, type Pins } from "../project/pins.ts";
import { recordPlace } from "../run/place.ts";
import type { Project, ProjectOptions } from "../project/read-project.ts";
import { projectOf, specUnder } from "../rerun.ts";
import { placeBus } from "../run/bus.ts";
import { lookAtRun, type Run } from "../run/open-run.ts";
import { openTask } from "../project/secrets.ts";
import { withSetting } from "../project/project.ts";
import { baseRecord, writeStoredConfig } from "../run/stored-config.ts";
import { describeCut } from "../task-cut.ts";
import { copyBus } from "./copy-bus.ts";
import { cutAt } from "./cut.ts";
import { findPlan, planFile, type Origin } from "./plan.ts";

export interface ForkOptions extends Omit<ProjectOptions, "goal"> {
  /** The run to fork. By default the latest. */
  readonly from?: PathLike;
  /** The last of the root's messages to keep. */
  readonly at: number;
  /** A missing or empty folder for the fork. By default a new one under `home`. */
  readonly runDir?: PathLike;
  /** The operator's words, which the root reads before it does anything else. */
  readonly note?: string;
}

export interface Fork {
  readonly dir: PurePath;
  /** The tasks that came along with their answers. */
  readonly answered: readonly string[];
  /** The others that came along, apart from the root. Each goes on from where it was at the cut. */
  readonly unfinished: readonly string[];
}

const CUT_SHORT =
  "interrupted: the conversation was cut before this call returned. Find out whether it took effect before you repeat it.";

const isRun = ({ fs }: Host, dir: PurePath) => fs.stat(runFiles(dir).config).kind === "file";

const hasAnswered = (attempts: readonly AttemptLog[]) => isAmong(ANSWERED, attempts.at(-1)?.ended?.status ?? "queued");

/** What a task other than the root had written by `moment`. */
function writtenBy(messages: readonly Message[], attempts: readonly AttemptLog[], moment: string): readonly Message[] {
  const ended = new Set(attempts.flatMap(({ agent, ended: ending }) => (ending ? [agent] : [])));
  const isKept = ({ ts, role, agent }: Message) => ts < moment || (role !== "user" && ended.has(agent));
  return messages.slice(0, messages.findLastIndex(isKept) + 1);
}

/** Checks the project as `run` would, and pins its code as it is today: a fork is how changed code is tried. */
function pinned(host: Host, project: Project): Promise<Pins> {
  return withSetting(host, project, async (setting) => {
    const { faults } = await survey(setting, () => Promise.reject(new Error("Forking runs no attempt.")));
    refuseFaults(project, faults);
    return pinsOf(setting);
  });
}

/** A note in the letterbox would wait for the open calls, and never be read if one of them were the answer. */
function interject({ clock }: Host, folder: TaskFolder, agent: number, text: string): void {
  const transcript = folder.transcript.open({ agent, clock });
  for (const { call } of openCalls(transcript.messages)) {
    const result = {
      kind: "tool_result",
      call: call.id,
      name: call.name,
      text: CUT_SHORT,
      status: "interrupted",
    } as const;
    transcript.append({ role: "tool", origin: "harness", blocks: [result] });
  }
  transcript.append({ role: "user", origin: "operator", blocks: [{ kind: "text", text }] });
}

/** Refuses a folder that holds anything but an unfinished try at the same fork. */
function requireFree({ host, dir: source }: Run, dir: PurePath, origin: Origin): void {
  if (!dir.isWithin(source) && findPlan(host.fs, dir, origin)) return;
  if (dir.isWithin(source) || isRun(host, dir)) {
    throw new UsageError(
      `${dir.text} belongs to a run already. Name the run to fork with --from, and a new folder here.`,
    );
  }
  requireEmpty(host, dir);
}

/** The folder that was `given`, or else the one under `home` in which the same fork was cut short, if there is one. */
function chooseFolder({ host }: Run, project: Project, given: PathLike | undefined, origin: Origin) {
  if (given !== undefined) return host.fs.realPath(PurePath.of(given));
  const runs = runsFolder(project);
  return host.fs
    .list(runs)
    .flatMap(({ name, kind }) => (kind === "folder" ? [runs.join(name)] : []))
    .find((dir) => !isRun(host, dir) && findPlan(host.fs, dir, origin) && !isSupervised(dir));
}

/** The flags that give this fork again, apart from where it is from and where it goes. */
function listFlags({ note, model, config }: ForkOptions): string[] {
  const file = typeof config === "string" || config instanceof PurePath ? PurePath.of(config).text : undefined;
  return Object.entries({ note, model, config: file }).flatMap(([name, value]) =>
    value === undefined ? [] : [`--${name}`, value],
  );
}

async function fork(source: Run, options: ForkOptions, now: string): Promise<Fork> {
  const { host, stored } = source;
  const { at, note } = options;
  const root = readTranscript(host.fs, runFiles(source.dir).task(ROOT)).filter(({ ts }) => ts <= now);
  const last = root[at - 1];
  if (!last) {
    throw new UsageError(
      `The root has ${counted(root.length, "message")}, so it cannot be cut at ${at}. \`ancalagon watch --task root\` numbers them.`,
    );
  }
  const project = projectOf(source, options);
  const address = host.env.OPENAI_BASE_URL || stored.default_base_url;
  const modules = await pinned({ ...host, env: { ...host.env, OPENAI_BASE_URL: address } }, project);

  // All is read before anything is made, so that a fault leaves no half of a run behind.
  const origin = { from: source.dir.text, started: stored.started, at };
  const chosen = chooseFolder(source, project, options.runDir, origin);
  if (chosen) requireFree(source, chosen, origin);
  const events = await source.bus.eventsAfter(0);
  const earlier = chosen && findPlan(host.fs, chosen, origin);
  const cut = earlier
    ? { events: events.slice(0, earlier.events), moment: earlier.moment }
    : cutAt(root, at, events, now);
  const childEvents = Map.groupBy(cut.events, ({ parent }) => parent);
  const tasks = [...attemptsIn(cut.events)].map(([name, attempts]) => {
    const from = openTask(source, name);
    const messages = name === ROOT ? root : from.transcript.read();
    const kept = name === ROOT ? at : writtenBy(messages, attempts, cut.moment).length;
    const isRecast = options.config !== undefined && !hasAnswered(attempts);
    const spec = isRecast ? specUnder(project, from.spec.read()) : undefined;
    const past = { messages, kept, attempts, childEvents: childEvents.get(name) ?? [] };
    return { name, spec, from, attempts, cut: describeCut({ purpose: "fork", moment: cut.moment, ...past }) };
  });

  const writeFork = async (dir: PurePath): Promise<void> => {
    const plan: ForkPlan = { ...origin, events: cut.events.length, moment: cut.moment, flags: listFlags(options) };
    // Each later write can be made twice, so this one is all that a second try needs.
    writeJson(host.fs, planFile(dir), plan);
    recordPlace(host, dir, []);
    for (const { name, spec, ...task } of tasks) {
      const to = openTask({ ...source, dir }, name);
      rewind(task.from, to, task.cut);
      if (spec) to.spec.write(spec);
    }
    placeBus(host, dir, project.config);
    await copyBus(source, cut, dir);
    if (note !== undefined) interject(host, openTask({ ...source, dir }, ROOT), last.agent, note);
    // Written last, because this file is what makes a folder a run.
    writeStoredConfig(host.fs, dir, {
      ...stored,
      started: timestamp(host.clock),
      logs: stored.logs?.map((log) => source.dir.join(log).relativeTo(dir)),
      first_started: stored.first_started ?? stored.started,
      forked: { from: source.dir.relativeTo(dir), at },
      reuse: stored.reuse && { ...stored.reuse, path: source.dir.join(stored.reuse.path).relativeTo(dir) },
      base: baseRecord(dir, project.base, project.file),
      config: project.config,
      default_base_url: defaultAddress(host, project.config) ?? stored.default_base_url,
      modules,
      changes: [],
    });
  };

  const dir = makeRunFolder(host, project, chosen);
  await withLock(dir, async () => {
    // Another process may have used the folder since it was chosen.
    requireFree(source, dir, origin);
    if (!isRun(host, dir)) await writeFork(dir);
    host.fs.remove(planFile(dir));
  });
  const names = (isAnswered: boolean) =>
    tasks.flatMap(({ name, attempts }) => (name !== ROOT && hasAnswered(attempts) === isAnswered ? [name] : []));
  return { dir, answered: names(true), unfinished: names(false) };
}

export function forkRun(host: Host, options: ForkOptions): Promise<Fork> {
  // Taken before the bus is read, so that nothing older can be missing from it.
  const now = timestamp(host.clock);
  return lookAtRun(host, { ...options, runDir: options.from }, (source) => fork(source, options, now));
}
