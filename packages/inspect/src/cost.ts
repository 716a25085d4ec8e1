import { counted, type Spending } from "@ancalagon/contracts";
import type { Run } from "@ancalagon/runtime";
import { money, sum, whole } from "./format.ts";
import { oneLine } from "./one-line.ts";
import { table, type Column } from "./table.ts";

/** What some model calls came to. `cost` is null unless the user gave a price, and leaves out the `unpriced` calls. */
export interface Tally extends Omit<Spending, "task" | "agent" | "model" | "cost"> {
  readonly cost: number | null;
}

/** The ways in which spending is grouped. */
export const GROUPINGS = ["run", "model", "role", "task"] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** What one attempt spent on one model. */
export type Expense = Spending & Readonly<Record<Grouping, string>>;

export interface Group extends Tally {
  readonly name: string;
}

/** Each grouping has its dearest group first. */
export interface Cost extends Readonly<Record<`by_${Grouping}`, readonly Group[]>> {
  readonly total: Tally;
}

export function tally(spending: readonly Spending[]): Tally {
  const total = (key: keyof Tally) => sum(spending, (entry) => entry[key]);
  const isPriced = spending.some(({ cost, tokens, unpriced }) => cost > 0 || (tokens > 0 && unpriced === 0));
  return {
    calls: total("calls"),
    input: total("input"),
    cached: total("cached"),
    output: total("output"),
    tokens: total("tokens"),
    cost: isPriced ? total("cost") : null,
    estimated: total("estimated"),
    unpriced: total("unpriced"),
  };
}

/** All that a run has spent. */
export async function expensesOf({ bus, folder }: Run): Promise<Expense[]> {
  const spending = await bus.spending();
  const roles = new Map((await bus.tasks()).map(({ name, role }) => [name, role]));
  return spending.map((entry) => ({ ...entry, run: folder.dir.name, role: roles.get(entry.task) ?? "" }));
}

/** Adds up the expenses of one run or of several. Among several, a task is called `<run>/<task>`. */
export function costOf(expenses: readonly Expense[]): Cost {
  const groups = (nameOf: (expense: Expense) => string) =>
    [...Map.groupBy(expenses, nameOf)]
      .map(([name, own]): Group => ({ name, ...tally(own) }))
      .toSorted((a, b) => (b.cost ?? 0) - (a.cost ?? 0) || b.tokens - a.tokens);
  const runs = groups(({ run }) => run);
  return {
    total: tally(expenses),
    by_run: runs,
    by_model: groups(({ model }) => model),
    by_role: groups(({ role }) => role),
    by_task: groups(({ run, task }) => (runs.length > 1 ? `${run}/${task}` : task)),
  };
}

/** The columns of a table of groups. Money has one only if some call had a price. */
export function costColumns({ total }: Cost, title: string): Column<Group>[] {
  const counts = ["calls", "input", "cached", "output", "tokens"] as const;
  const priced = { title: "cost", isFigure: true, cell: ({ cost }: Group) => money(cost) };
  return [
    { title, cell: ({ name }) => oneLine(name, 200) },
    ...counts.map((key) => ({ title: key, isFigure: true, cell: (group: Group) => whole(group[key]) })),
    ...(total.cost === null ? [] : [priced]),
  ];
}

/** What a reader must know before trusting the figures. */
export function caveatsOf({ cost, unpriced, estimated }: Tally): string[] {
  const lacking =
    cost === null
      ? "No money is shown, because no model had a price."
      : `The cost leaves out ${counted(unpriced, "call")} to a model with no price.`;
  return [
    ...(unpriced > 0 ? [lacking] : []),
    ...(estimated > 0 ? [`Tokens are estimated for ${counted(estimated, "call")}, which came with no count.`] : []),
  ];
}

/** How many groups a table has when it is one of several. */
export const MOST_GROUPS = 20;

/** The dearest groups of each grouping, or all the groups of one. */
export function describeCost(cost: Cost, only?: Grouping): string[] {
  if (cost.total.calls === 0) return ["No model has been called."];
  const tables = (only ? [only] : GROUPINGS).map((grouping) => {
    const groups = cost[`by_${grouping}`];
    const shown = only ? groups : groups.slice(0, MOST_GROUPS);
    const total = groups.length > 1 && (only ?? grouping === "run") ? [{ name: "total", ...cost.total }] : [];
    const left = groups.length - shown.length;
    const more = left > 0 ? [`…and ${whole(left)} more, which --by ${grouping} lists.`] : [];
    return [...table(costColumns(cost, grouping), [...shown, ...total]), ...more].join("\n");
  });
  return [...tables, ...caveatsOf(cost.total)];
}
