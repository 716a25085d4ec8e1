import { UsageError } from "@ancalagon/config";
import { ANSWERED, counted, isAmong, ROOT, timestamp, type ForkPlan, type Message } from "@ancalagon/contracts";
import { PurePath, type PathLike } from "@ancalagon/fs";
import {
  describeBase,
  findDefaultAddress,
  groupAttempts,
  isSupervised,
  loadProject,
  locateRuns,
  lockRun,
  lookAtRun,
  makeRunFolder,
  pinModules,
  placeBus,
  refuseFaults,
  requireEmpty,
  withRememberedEnv,
  writeStoredConfig,
  type AttemptLog,
  type Host,
  type Pins,
  type Project,
  type ProjectOptions,
  type Run,
} from "@ancalagon/runtime";
import { openRunFolder, type RunFolder, type TaskFolder } from "@ancalagon/store";
import { openCalls } from "@ancalagon/transcript";
import { chooseProject, recastSpec } from "../choose-project.ts";
import { describeCut, rewindTask } from "../task-cut.ts";
import { copyBus } from "./copy-bus.ts";
import { findRunCut } from "./run-cut.ts";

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

/** What makes two forks the same. A second try writes the note, the model and the config afresh. */
type ForkOrigin = Pick<ForkPlan, "from" | "started" | "at">;

/** Returns the plan of the unfinished fork in `folder`, if it has this origin. */
function findPlan(folder: RunFolder, { from, started, at }: ForkOrigin): ForkPlan | undefined {
  const plan = folder.unfinishedFork.find();
  return plan?.from === from && plan.started === started && plan.at === at ? plan : undefined;
}

const hasAnswered = (attempts: readonly AttemptLog[]) => isAmong(ANSWERED, attempts.at(-1)?.ended?.status ?? "queued");

/** What a task other than the root had written by `moment`. */
function writtenBy(messages: readonly Message[], attempts: readonly AttemptLog[], moment: string): readonly Message[] {
  const ended = new Set(attempts.flatMap(({ agent, ended: ending }) => (ending ? [agent] : [])));
  const isKept = ({ ts, role, agent }: Message) => ts < moment || (role !== "user" && ended.has(agent));
  return messages.slice(0, messages.findLastIndex(isKept) + 1);
}

/** Checks the project as `run` would, and pins its code as it is today: a fork is how changed code is tried. */
async function checkAndPin(project: Project): Promise<Pins> {
  await using loaded = project;
  refuseFaults(loaded, (await loadProject(loaded)).faults);
  return pinModules(loaded);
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
function requireFree(source: Run, folder: RunFolder, origin: ForkOrigin): void {
  const isInside = folder.dir.isWithin(source.folder.dir);
  if (!isInside && findPlan(folder, origin)) return;
  if (isInside || folder.isRun()) {
    throw new UsageError(
      `${folder.dir.text} belongs to a run already. Name the run to fork with --from, and a new folder here.`,
    );
  }
  requireEmpty(folder);
}

/** Returns the folder that was `given`, or else the one under `home` in which the same fork was cut short, if there is one. */
function chooseFolder(project: Project, given: PathLike | undefined, origin: ForkOrigin): RunFolder | undefined {
  const { fs } = project.host;
  if (given !== undefined) return openRunFolder(fs, fs.realPath(PurePath.of(given)));
  const runs = locateRuns(project);
  return fs
    .list(runs)
    .flatMap(({ name, kind }) => (kind === "folder" ? [openRunFolder(fs, runs.join(name))] : []))
    .find((folder) => !folder.isRun() && findPlan(folder, origin) && !isSupervised(folder));
}

/** Returns the flags that give this fork again, apart from where it is from and where it goes. */
function listFlags({ note, model, config }: ForkOptions): string[] {
  const file = typeof config === "string" || config instanceof PurePath ? PurePath.of(config).text : undefined;
  return Object.entries({ note, model, config: file }).flatMap(([name, value]) =>
    value === undefined ? [] : [`--${name}`, value],
  );
}

async function fork(source: Run, options: ForkOptions, now: string): Promise<Fork> {
  const { host, stored } = source;
  const { at, note } = options;
  const root = source.folder
    .task(ROOT)
    .transcript.read()
    .filter(({ ts }) => ts <= now);
  const last = root[at - 1];
  if (!last) {
    throw new UsageError(
      `The root has ${counted(root.length, "message")}, so it cannot be cut at ${at}. \`ancalagon watch --task root\` numbers them.`,
    );
  }
  const project = chooseProject({ ...source, host: withRememberedEnv(host, stored) }, options);
  const modules = await checkAndPin(project);

  // All is read before anything is made, so that a fault leaves no half of a run behind.
  const origin = { from: source.folder.dir.text, started: stored.started, at };
  const chosen = chooseFolder(project, options.runDir, origin);
  if (chosen) requireFree(source, chosen, origin);
  const events = await source.bus.eventsAfter(0);
  const earlier = chosen && findPlan(chosen, origin);
  const cut = earlier
    ? { events: events.slice(0, earlier.events), moment: earlier.moment }
    : findRunCut(root, at, events, now);
  const childEvents = Map.groupBy(cut.events, ({ parent }) => parent);
  const tasks = [...groupAttempts(cut.events)].map(([name, attempts]) => {
    const from = source.folder.task(name);
    const messages = name === ROOT ? root : from.transcript.read();
    const kept = name === ROOT ? at : writtenBy(messages, attempts, cut.moment).length;
    const isRecast = options.config !== undefined && !hasAnswered(attempts);
    const spec = isRecast ? recastSpec(project, from.spec.read()) : undefined;
    const past = { messages, kept, attempts, childEvents: childEvents.get(name) ?? [] };
    return { name, spec, from, attempts, cut: describeCut({ purpose: "fork", moment: cut.moment, ...past }) };
  });

  const writeFork = async (folder: RunFolder): Promise<void> => {
    const { dir } = folder;
    const plan: ForkPlan = { ...origin, events: cut.events.length, moment: cut.moment, flags: listFlags(options) };
    // Each later write can be made twice, so this one is all that a second try needs.
    folder.unfinishedFork.write(plan);
    folder.place.write({ dir: dir.text, inherited: [] });
    for (const { name, spec, ...task } of tasks) {
      const to = folder.task(name);
      rewindTask(host, task.from, to, task.cut);
      if (spec) to.spec.write(spec);
    }
    placeBus(folder, project.config);
    await copyBus(source, cut, folder);
    if (note !== undefined) interject(host, folder.task(ROOT), last.agent, note);
    // Written last, because this file is what makes a folder a run.
    writeStoredConfig(folder, {
      ...stored,
      started: timestamp(host.clock),
      logs: stored.logs?.map((log) => source.folder.dir.join(log).relativeTo(dir)),
      first_started: stored.first_started ?? stored.started,
      forked: { from: source.folder.dir.relativeTo(dir), at },
      reuse: stored.reuse && { ...stored.reuse, path: source.folder.dir.join(stored.reuse.path).relativeTo(dir) },
      base: describeBase(dir, project),
      config: project.config,
      default_base_url: findDefaultAddress(project) ?? stored.default_base_url,
      modules,
      changes: [],
    });
  };

  // The note may hold a key of the source's config as well as one of the fork's.
  const { dir } = makeRunFolder(project, chosen?.dir);
  const folder = openRunFolder(host.fs, dir, [...source.folder.secrets, ...project.secrets]);
  using _lock = lockRun(folder);
  // Another process may have used the folder since it was chosen.
  requireFree(source, folder, origin);
  if (!folder.isRun()) await writeFork(folder);
  host.fs.remove(folder.unfinishedFork.path);

  const names = (isAnswered: boolean) =>
    tasks.flatMap(({ name, attempts }) => (name !== ROOT && hasAnswered(attempts) === isAnswered ? [name] : []));
  return { dir, answered: names(true), unfinished: names(false) };
}

/** Makes a new run from the start of another, which it leaves untouched. It calls no model: `runToRest` continues it. */
export function forkRun(host: Host, options: ForkOptions): Promise<Fork> {
  // Taken before the bus is read, so that nothing older can be missing from it.
  const now = timestamp(host.clock);
  return lookAtRun(host, { ...options, runDir: options.from }, (source) => fork(source, options, now));
}
