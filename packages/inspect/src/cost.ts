import { formatCount, formatNumber, type Spending } from "@ancalagon/contracts";
import { listSideRuns, lookAtRun, type Run } from "@ancalagon/runtime";
import { formatLine, formatMoney, formatTable, type Column } from "./format.ts";

/** What some model calls came to. `cost` is null unless the user gave a price, and leaves out the `unpriced` calls. */
export interface Tally extends Omit<Spending, "task" | "agent" | "model" | "cost"> {
  readonly cost: number | null;
}

const GROUPINGS = ["run", "model", "role", "task"] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** What one attempt spent on one model. */
export type Expense = Spending & Readonly<Record<Grouping, string>>;

type CostGroup = Tally & { readonly name: string };

/** Each grouping has its dearest group first. */
export type Cost = { readonly total: Tally } & Readonly<Record<`by_${Grouping}`, readonly CostGroup[]>>;

export function addUp(spending: readonly Spending[]): Tally {
  const total = (key: keyof Tally) => spending.reduce((sum, entry) => sum + entry[key], 0);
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

/** Reads all that a run has spent. */
export async function expensesOf({ bus, folder }: Run): Promise<Expense[]> {
  const spending = await bus.spending();
  const roles = new Map((await bus.tasks()).map(({ name, role }) => [name, role]));
  return spending.map((entry) => ({ ...entry, run: folder.dir.name, role: roles.get(entry.task) ?? "" }));
}

/** Reads all that a run has spent, with its follow-ups and audits. */
export async function readAllExpenses(run: Run): Promise<Expense[]> {
  const { host, folder } = run;
  const expenses = [await expensesOf(run)];
  for (const runDir of listSideRuns(host, folder.dir)) {
    const own = await lookAtRun(host, { runDir }, readAllExpenses);
    expenses.push(own.map((expense) => ({ ...expense, run: `${folder.dir.name}/${expense.run}` })));
  }
  return expenses.flat();
}

/** Adds up the expenses of one run or of several. Among several, a task is called `<run>/<task>`. */
export function costOf(expenses: readonly Expense[]): Cost {
  const groupBy = (pickName: (expense: Expense) => string) =>
    [...Map.groupBy(expenses, pickName)]
      .map(([name, own]): CostGroup => ({ name, ...addUp(own) }))
      .toSorted((a, b) => (b.cost ?? 0) - (a.cost ?? 0) || b.tokens - a.tokens);
  const runs = groupBy(({ run }) => run);
  return {
    total: addUp(expenses),
    by_run: runs,
    by_model: groupBy(({ model }) => model),
    by_role: groupBy(({ role }) => role),
    by_task: groupBy(({ run, task }) => (runs.length > 1 ? `${run}/${task}` : task)),
  };
}

/** Returns the columns of a table of groups. There is one for money only if some call had a price. */
export function makeCostColumns({ total }: Cost, title: string): Column<CostGroup>[] {
  const counts = ["calls", "input", "cached", "output", "tokens"] as const;
  const priced = { title: "cost", isFigure: true, cell: ({ cost }: CostGroup) => formatMoney(cost) };
  return [
    { title, cell: ({ name }) => formatLine(name, 200) },
    ...counts.map((key) => ({ title: key, isFigure: true, cell: (group: CostGroup) => formatNumber(group[key]) })),
    ...(total.cost === null ? [] : [priced]),
  ];
}

/** Says what a reader must know before trusting the figures. */
export function describeCostLimits({ cost, unpriced, estimated }: Tally): string[] {
  const lines: string[] = [];
  if (unpriced > 0 && cost === null) lines.push("No money is shown, because no model had a price.");
  else if (unpriced > 0) lines.push(`The cost leaves out ${formatCount(unpriced, "call")} to a model with no price.`);
  if (estimated > 0)
    lines.push(`Tokens are estimated for ${formatCount(estimated, "call")}, which came with no count.`);
  return lines;
}

/** A table that is one of several shows at most this many groups. */
export const MOST_GROUPS = 20;

/** Returns a table of the dearest groups for each grouping, or of all the groups for `only`. */
export function describeCost(cost: Cost, only?: Grouping): string[] {
  if (cost.total.calls === 0) return ["No model has been called."];
  const tables = (only ? [only] : GROUPINGS).map((grouping) => {
    const groups = cost[`by_${grouping}`];
    const shown = only ? groups : groups.slice(0, MOST_GROUPS);
    const total = groups.length > 1 && (only ?? grouping === "run") ? [{ name: "total", ...cost.total }] : [];
    const left = groups.length - shown.length;
    const more = left > 0 ? [`…and ${formatNumber(left)} more, which --by ${grouping} lists.`] : [];
    return [...formatTable(makeCostColumns(cost, grouping), [...shown, ...total]), ...more].join("\n");
  });
  return [...tables, ...describeCostLimits(cost.total)];
}
