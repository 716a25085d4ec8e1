export { requireAnswer, type Answer } from "./answer.ts";
export { costOf, describeCost, expensesOf, type Cost, type Expense, type Grouping, type Tally } from "./cost.ts";
export {
  changesBetween,
  compareAnswers,
  describeChanges,
  describeComparison,
  type Change,
  type Comparison,
} from "./diff.ts";
export { exportOf, type ExportOptions } from "./export.ts";
export { lineDiff } from "./line-diff.ts";
export { mermaidOf } from "./mermaid.ts";
export { reportOn, type ReportOptions } from "./report/report.ts";
export { describeStatus, statusOf, type RunStatus, type TaskStatus } from "./status.ts";
export { traceOf, type Trace } from "./trace.ts";
export { describeSaid, watchRun, type Said } from "./watch.ts";
