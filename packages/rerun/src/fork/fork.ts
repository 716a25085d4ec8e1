import { UsageError } from "@ancalagon/config";
import {
  ANSWERED,
  formatCount,
  isAmong,
  ROOT,
  timestamp,
  type AgentEvent,
  type ForkPlan,
  type Message,
} from "@ancalagon/contracts";
import { PurePath, type PathLike } from "@ancalagon/fs";
import {
  allowOtherProvider,
  describeBase,
  findDefaultAddress,
  groupAttempts,
  inheritFromRun,
  loadProject,
  lockRun,
  makeRunFolder,
  openRun,
  pinModules,
  placeBus,
  refuseFaults,
  withRememberedEnv,
  writeStoredConfig,
  type Host,
  type Pins,
  type Project,
  type ProjectOptions,
  type Run,
} from "@ancalagon/runtime";
import { appendFollowUp } from "@ancalagon/session";
import { openRunFolder, type RunFolder, type Transcript } from "@ancalagon/store";
import { listOpenCalls } from "@ancalagon/transcript";
import { chooseProject, withProjectRole } from "../choose-project.ts";
import { describeCut, rewindTask } from "../task-cut.ts";
import { copyBus } from "./copy-bus.ts";
import { chooseFolder, requireFree } from "./fork-folder.ts";
import { countWritten, findRunCut } from "./run-cut.ts";

export interface ForkOptions extends Omit<ProjectOptions, "goal"> {
  /** The run to fork. By default the latest. */
  readonly from?: PathLike;
  /** The last of the root's messages to keep. */
  readonly at: number;
  /** A missing or empty folder for the fork. By default a new one under `home`. */
  readonly runDir?: PathLike;
  /** The operator's words, which the root reads before it does anything else. */
  readonly note?: string;
  /** A follow-up to the root's answer, in place of a note. It becomes the fork's goal. */
  readonly question?: string;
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

/** Returns the messages that the root had written by `now`, and the one at which it is to be cut. */
function readRoot({ folder }: Run, at: number, now: string) {
  const messages = folder.task(ROOT).transcript.read();
  const root = messages.filter(({ ts }) => ts <= now);
  const last = root[at - 1];
  if (last) return { root, last };
  const advice = "`ancalagon watch --task root` numbers them.";
  throw new UsageError(`The root has ${formatCount(root.length, "message")}, so it cannot be cut at ${at}. ${advice}`);
}

/** Describes the cut of each task that `events` made. */
function cutTasks(source: Run, root: readonly Message[], events: readonly AgentEvent[], { at, moment }: ForkPlan) {
  const byParent = Map.groupBy(events, ({ parent }) => parent);
  return [...groupAttempts(events)].map(([name, attempts]) => {
    const messages = name === ROOT ? root : source.folder.task(name).transcript.read();
    const kept = name === ROOT ? at : countWritten(messages, attempts, moment);
    const cut = describeCut({
      purpose: "fork",
      moment,
      messages,
      kept,
      attempts,
      childEvents: byParent.get(name) ?? [],
    });
    return { name, cut, isAnswered: isAmong(ANSWERED, attempts.at(-1)?.ended?.status ?? "queued") };
  });
}

/** Returns the flags that give this fork again, apart from where it is from and where it goes. */
function listFlags({ note, model, config }: ForkOptions): string[] {
  const file = typeof config === "string" || config instanceof PurePath ? PurePath.of(config).text : undefined;
  const flags = Object.entries({ note, model, config: file });
  return flags.flatMap(([name, value]) => (value === undefined ? [] : [`--${name}`, value]));
}

/** Closes the open calls and adds the note. A posted note would wait for them, and go unread if one were the answer. */
function appendNote(transcript: Transcript, text: string): void {
  for (const { call } of listOpenCalls(transcript.messages)) {
    const result = { call: call.id, name: call.name, text: CUT_SHORT, status: "interrupted" } as const;
    transcript.append({ role: "tool", origin: "harness", blocks: [{ kind: "tool_result", ...result }] });
  }
  transcript.append({ role: "user", origin: "operator", blocks: [{ kind: "text", text }] });
}

/** Stores the fork's config, with the source's paths made to start at the fork's folder. */
function writeConfig(
  source: Run,
  project: Project,
  folder: RunFolder,
  { at, question, modules }: ForkOptions & { modules: Pins },
): void {
  const { stored } = source;
  const relocate = (path: string) => source.folder.dir.join(path).relativeTo(folder.dir);
  writeStoredConfig(folder, {
    ...stored,
    started: timestamp(source.host.clock),
    ...inheritFromRun(source, folder.dir),
    brief: { ...stored.brief, goal: question ?? stored.brief.goal },
    forked: { from: relocate("."), at },
    reuse: stored.reuse && { ...stored.reuse, path: relocate(stored.reuse.path) },
    base: describeBase(folder.dir, project),
    config: project.config,
    default_base_url: findDefaultAddress(project) ?? stored.default_base_url,
    modules,
    changes: [],
  });
}

/** Makes a new run from the start of another, which it leaves untouched. It calls no model: `runToRest` continues it. */
export async function forkRun(host: Host, options: ForkOptions): Promise<Fork> {
  const { at, note, question } = options;
  // The time is taken before the bus is read, so that nothing older can be missing from the bus.
  const now = timestamp(host.clock);
  await using source = await openRun(host, { ...options, runDir: options.from }, "look");
  const { root, last } = readRoot(source, at, now);

  // A fork is how changed code is tried, so it checks and pins the code as it is today.
  const basis = question === undefined ? source : allowOtherProvider(source, options.model);
  await using project = chooseProject({ ...basis, host: withRememberedEnv(host, source.stored) }, options);
  refuseFaults(project, (await loadProject(project)).faults);
  const modules = pinModules(project);

  // Everything is read before anything is made, so that a fault leaves no half of a run behind.
  const point = { from: source.folder.dir.text, started: source.stored.started, at };
  const chosen = chooseFolder(project, options.runDir, point);
  const log = await source.bus.eventsAfter(0);
  const runCut = (chosen && requireFree(chosen, point)) ?? findRunCut(root, at, log, now);
  const plan = { ...point, ...runCut, flags: listFlags(options) };
  const events = log.slice(0, plan.events);
  const tasks = cutTasks(source, root, events, plan);
  const changed = tasks.filter(({ isAnswered }) => options.config !== undefined && !isAnswered);
  const specs = new Map(
    changed.map(({ name }) => [name, withProjectRole(project, source.folder.task(name).spec.read())]),
  );

  // The note may hold a key of the source's config as well as one of the fork's.
  const { dir } = makeRunFolder(project, chosen?.dir);
  const folder = openRunFolder(host.fs, dir, [...source.folder.secrets, ...project.secrets]);
  using _lock = lockRun(folder);
  // Another process may have used the folder since it was chosen.
  requireFree(folder, point);
  if (!folder.isRun()) {
    // The plan lets a second try repeat every later write. The config comes last, because it makes the folder a run.
    folder.unfinishedFork.write(plan);
    folder.place.write({ dir: dir.text, inherited: [] });
    for (const { name, cut } of tasks) rewindTask(host, source.folder.task(name), folder.task(name), cut);
    for (const [name, spec] of specs) folder.task(name).spec.write(spec);
    placeBus(folder, project.config);
    await copyBus(source, events, plan.moment, folder);
    const resting = { folder: folder.task(ROOT), agent: last.agent, clock: host.clock };
    if (question !== undefined) appendFollowUp(resting, question);
    else if (note !== undefined) appendNote(resting.folder.transcript.open(resting), note);
    writeConfig(source, project, folder, { ...options, modules });
  }
  host.fs.remove(folder.unfinishedFork.path);

  const listNames = (isAnswered: boolean) =>
    tasks.filter((task) => task.name !== ROOT && task.isAnswered === isAnswered).map(({ name }) => name);
  return { dir, answered: listNames(true), unfinished: listNames(false) };
}
