import {
  counted,
  inline,
  isAmong,
  LIVE,
  ROOT,
  shortName,
  WORKING,
  type Status,
  type TaskState,
} from "@ancalagon/contracts";
import {
  groupAttempts,
  formatRunCommand,
  describeCaveats,
  isSupervised,
  makeGapFinder,
  shortenPath,
  pickCaveats,
  readRunState,
  type Caveats,
  type Run,
  type Waiting,
} from "@ancalagon/runtime";
import { tally, type Tally } from "./cost.ts";
import { duration, money, sum, whole } from "./format.ts";
import { oneLine } from "./one-line.ts";
import { table, type Column } from "./table.ts";
import { onWorkingClock, type Span } from "./working-time.ts";

/** An attempt that had a process. Its span is on the run's working clock. */
export interface Stint extends Span {
  readonly task: string;
  readonly agent: number;
  readonly status: Status;
}

export interface TaskStatus
  extends
    Pick<
      TaskState,
      "id" | "name" | "parent" | "sender" | "role" | "depth" | "agent" | "status" | "summary" | "archived"
    >,
    Pick<Tally, "calls" | "tokens" | "cost"> {
  /** What its answer leaves out. */
  readonly partial?: string;
  readonly attempts: number;
  /** How long its attempts ran. */
  readonly seconds: number;
}

/** Where a run stands. */
export interface RunStatus extends Caveats {
  readonly run_dir: string;
  /** The root's, or "paused" when a pause or the lack of a supervisor holds it up. */
  readonly status: Status;
  readonly supervised: boolean;
  /** How long any attempt was running. */
  readonly seconds: number;
  readonly totals: Tally;
  /** Each is followed by those below it. */
  readonly tasks: readonly TaskStatus[];
  readonly waiting: readonly Waiting[];
}

function inTreeOrder(tasks: readonly TaskState[]): TaskState[] {
  const children = Map.groupBy(tasks, ({ parent }) => parent);
  const below = (name?: string): TaskState[] =>
    (children.get(name) ?? []).flatMap((task) => [task, ...below(task.name)]);
  return below();
}

/** Work that was left under way, as by a supervisor that was killed, waits for the next one. */
function abandoned({ folder }: Run, tasks: readonly TaskState[]): Waiting[] {
  const live = tasks.filter(({ status }) => isAmong(LIVE, status));
  const summary = `no supervisor is running, and ${counted(live.length, "task")} cannot finish without one`;
  return live.length > 0
    ? [{ task: ROOT, status: "paused", summary, commands: [formatRunCommand(folder, "run")] }]
    : [];
}

/** Reads a run's status, and the stints that its times come from. */
export async function readStatusAndStints(
  run: Run,
): Promise<{ status: RunStatus; stints: ReadonlyMap<string, readonly Stint[]> }> {
  const { bus, folder, host } = run;
  const [states, events, spending] = [await bus.tasks(), await bus.eventsAfter(0), await bus.spending()];
  const supervised = isSupervised(folder);
  const gaps = makeGapFinder(run, states);
  const report = await readRunState(run, supervised, gaps);
  const { outcome, waiting } = report;
  const attempts = groupAttempts(events);
  const now = supervised ? host.clock.now() : Date.parse(events.at(-1)?.ts ?? "");
  const all = onWorkingClock(
    [...attempts.values()].flat().flatMap(({ agent, running, ended }): Stint[] => {
      if (!running) return [];
      const start = Date.parse(running.ts);
      const end = Math.max(start, ended ? Date.parse(ended.ts) : now);
      return [{ task: running.task, agent, status: ended?.status ?? "running", start, end }];
    }),
  );
  const [stints, spent] = [Map.groupBy(all, ({ task }) => task), Map.groupBy(spending, ({ task }) => task)];
  const tasks = inTreeOrder(states).map((task): TaskStatus => {
    const { id, name, parent, sender, role, depth, agent, status, summary, archived } = task;
    const { calls, tokens, cost } = tally(spent.get(name) ?? []);
    const own = stints.get(name) ?? [];
    const seconds = sum(own, ({ start, end }) => end - start) / 1000;
    const used = { attempts: own.length, calls, tokens, cost, seconds };
    const partial = gaps.findCaveat(task);
    return {
      ...(partial !== undefined && { partial }),
      id,
      name,
      parent,
      sender,
      role,
      depth,
      agent,
      status,
      summary,
      archived,
      ...used,
    };
  });
  const isContinued = waiting.some(({ status }) => status === "paused");
  const left = supervised || isContinued ? [] : abandoned(run, states);
  const status = {
    ...pickCaveats(report),
    run_dir: folder.dir.text,
    status: left.length > 0 && isAmong(WORKING, outcome.kind) ? "paused" : outcome.kind,
    supervised,
    seconds: all.reduce((last, { end }) => Math.max(last, end), 0) / 1000,
    totals: tally(spending),
    tasks,
    waiting: [...waiting, ...left],
  };
  return { status, stints };
}

/** Reads where a run stands. */
export async function statusOf(run: Run): Promise<RunStatus> {
  return (await readStatusAndStints(run)).status;
}

/** A run's size and cost, in a few phrases. */
export function headlines({ tasks, totals, seconds }: RunStatus): string[] {
  return [
    counted(tasks.length, "task"),
    counted(totals.calls, "model call"),
    counted(totals.tokens, "token"),
    ...(totals.cost === null ? [] : [`cost ${totals.unpriced > 0 ? "at least " : ""}${money(totals.cost)}`]),
    duration(seconds),
  ];
}

/** The word for where a run or a task stands. A partial answer is never called completed. */
export function nameState({ partial, status }: Pick<TaskStatus, "partial" | "status">): Status | "partial" {
  return partial === undefined ? status : "partial";
}

const COLUMNS: readonly Column<TaskStatus>[] = [
  { title: "#", isFigure: true, cell: ({ id }) => String(id) },
  { title: "task", cell: ({ name, depth }) => "  ".repeat(depth - 1) + inline(shortName(name)) },
  { title: "role", cell: ({ role }) => inline(role) },
  { title: "state", cell: nameState },
  { title: "agent", isFigure: true, cell: ({ agent }) => String(agent) },
  { title: "attempts", isFigure: true, cell: ({ attempts }) => String(attempts) },
  { title: "tokens", isFigure: true, cell: ({ tokens }) => whole(tokens) },
  { title: "time", isFigure: true, cell: ({ seconds }) => duration(seconds) },
  { title: "summary", cell: ({ summary }) => oneLine(summary, 40) },
];

/** The caveats, a headline, and the tree of tasks. */
export function describeStatus({ folder }: Run, status: RunStatus): string {
  const state = status.supervised ? "running" : nameState(status);
  const current = status.tasks.filter(({ archived }) => !archived);
  const archived = status.tasks.length - current.length;
  return [
    ...describeCaveats(status),
    `${inline(shortenPath(folder.dir))}: ${state}; ${headlines(status).join(", ")}`,
    "",
    ...table(COLUMNS, current),
    ...(archived > 0 ? [`…and ${counted(archived, "archived task")}, which --json lists.`] : []),
    ...(status.rerun === undefined ? [] : ["", "To ask only what is missing:", `  ${status.rerun}`]),
  ].join("\n");
}
