import {
  formatCount,
  formatNumber,
  listSome,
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
  describeCaveats,
  formatRunCommand,
  isSupervised,
  listSideRuns,
  makeGapFinder,
  pickCaveats,
  readRunState,
  shortenPath,
  type Caveats,
  type Run,
  type Waiting,
} from "@ancalagon/runtime";
import { addUp, type Tally } from "./cost.ts";
import { formatDuration, formatLine, formatMoney, formatTable, type Column } from "./format.ts";
import { measureAttempts } from "./working-time.ts";

type FromBus = "id" | "name" | "parent" | "sender" | "role" | "depth" | "agent" | "status" | "summary" | "archived";

export interface TaskStatus extends Pick<TaskState, FromBus>, Pick<Tally, "calls" | "tokens" | "cost"> {
  /** What its answer leaves out. */
  readonly partial?: string;
  readonly attempts: number;
  /** How long its attempts ran. */
  readonly seconds: number;
}

/** Where a run stands. */
export interface RunStatus extends Caveats {
  readonly run_dir: string;
  /** The root's status, or "paused" when a pause or the lack of a supervisor holds it up. */
  readonly status: Status;
  readonly supervised: boolean;
  /** How long any attempt was running. */
  readonly seconds: number;
  readonly totals: Tally;
  /** Each task is followed by those below it. */
  readonly tasks: readonly TaskStatus[];
  readonly waiting: readonly Waiting[];
}

function sortAsTree(tasks: readonly TaskState[]): TaskState[] {
  const children = Map.groupBy(tasks, ({ parent }) => parent);
  const listBelow = (name?: string): TaskState[] =>
    (children.get(name) ?? []).flatMap((task) => [task, ...listBelow(task.name)]);
  return listBelow();
}

/** Says that work which was left under way, as by a supervisor that was killed, waits for the next one. */
function findAbandoned({ folder }: Run, tasks: readonly TaskState[]): Waiting[] {
  const live = tasks.filter(({ status }) => isAmong(LIVE, status));
  if (live.length === 0) return [];
  const summary = `no supervisor is running, and ${formatCount(live.length, "task")} cannot finish without one`;
  return [{ task: ROOT, status: "paused", summary, commands: [formatRunCommand(folder, "run")] }];
}

/** Reads a run's status, and by task the spans that its times come from. */
export async function readStatusAndSpans(run: Run) {
  const { bus, folder, host } = run;
  const [states, events, spending] = [await bus.tasks(), await bus.eventsAfter(0), await bus.spending()];
  const supervised = isSupervised(folder);
  const gaps = makeGapFinder(run, states);
  const state = await readRunState(run, supervised, gaps);
  const all = measureAttempts(events, supervised ? host.clock.now() : Date.parse(events.at(-1)?.ts ?? ""));
  const [spans, spent] = [Map.groupBy(all, ({ task }) => task), Map.groupBy(spending, ({ task }) => task)];
  const tasks = sortAsTree(states).map((task): TaskStatus => {
    const { id, name, parent, sender, role, depth, agent, status, summary, archived } = task;
    const fromBus = { id, name, parent, sender, role, depth, agent, status, summary, archived };
    const { calls, tokens, cost } = addUp(spent.get(name) ?? []);
    const own = spans.get(name) ?? [];
    const seconds = own.reduce((sum, { start, end }) => sum + end - start, 0) / 1000;
    const partial = gaps.findCaveat(task);
    return {
      ...(partial !== undefined && { partial }),
      ...fromBus,
      attempts: own.length,
      calls,
      tokens,
      cost,
      seconds,
    };
  });
  // The command that lifts a pause starts a supervisor too.
  const isPaused = state.waiting.some(({ status }) => status === "paused");
  const abandoned = supervised || isPaused ? [] : findAbandoned(run, states);
  const status: RunStatus = {
    ...pickCaveats(state),
    run_dir: folder.dir.text,
    status: abandoned.length > 0 && isAmong(WORKING, state.outcome.kind) ? "paused" : state.outcome.kind,
    supervised,
    seconds: all.reduce((last, { end }) => Math.max(last, end), 0) / 1000,
    totals: addUp(spending),
    tasks,
    waiting: [...state.waiting, ...abandoned],
  };
  return { status, spans };
}

/** Reads where a run stands. */
export async function statusOf(run: Run): Promise<RunStatus> {
  return (await readStatusAndSpans(run)).status;
}

/** Returns a run's size and cost in a few phrases. */
export function describeTotals({ tasks, totals, seconds }: RunStatus): string[] {
  return [
    formatCount(tasks.length, "task"),
    formatCount(totals.calls, "model call"),
    formatCount(totals.tokens, "token"),
    ...(totals.cost === null ? [] : [`cost ${totals.unpriced > 0 ? "at least " : ""}${formatMoney(totals.cost)}`]),
    formatDuration(seconds),
  ];
}

/** Returns the word for where a run or a task stands. A partial answer is never called completed. */
export function nameState(state: { status: Status; partial?: string; supervised?: boolean }): Status | "partial" {
  if (state.supervised) return "running";
  return state.partial === undefined ? state.status : "partial";
}

const COLUMNS: readonly Column<TaskStatus>[] = [
  { title: "#", isFigure: true, cell: ({ id }) => String(id) },
  { title: "task", cell: ({ name, depth }) => "  ".repeat(depth - 1) + inline(shortName(name)) },
  { title: "role", cell: ({ role }) => inline(role) },
  { title: "state", cell: nameState },
  { title: "agent", isFigure: true, cell: ({ agent }) => String(agent) },
  { title: "attempts", isFigure: true, cell: ({ attempts }) => String(attempts) },
  { title: "tokens", isFigure: true, cell: ({ tokens }) => formatNumber(tokens) },
  { title: "time", isFigure: true, cell: ({ seconds }) => formatDuration(seconds) },
  { title: "summary", cell: ({ summary }) => formatLine(summary, 40) },
];

/** Returns the caveats, a headline and the tree of tasks. */
export function describeStatus({ host, folder }: Run, status: RunStatus): string {
  const sideRuns = listSideRuns(host, folder.dir).map(({ name }) => name);
  const current = status.tasks.filter(({ archived }) => !archived);
  const archived = status.tasks.length - current.length;
  return [
    ...describeCaveats(status),
    `${inline(shortenPath(folder.dir))}: ${nameState(status)}; ${describeTotals(status).join(", ")}`,
    "",
    ...formatTable(COLUMNS, current),
    ...(archived > 0 ? [`…and ${formatCount(archived, "archived task")}, which --json lists.`] : []),
    ...(sideRuns.length > 0 ? ["", `Its folder holds more runs: ${listSome(sideRuns, 20)}`] : []),
    ...(status.rerun === undefined ? [] : ["", "To ask only what is missing:", `  ${status.rerun}`]),
  ].join("\n");
}
