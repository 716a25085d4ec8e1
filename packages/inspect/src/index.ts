export { requireAnswer } from "./answer/find-answer.ts";
export { auditByPerson } from "./audit/by-person.ts";
export { describeAudit, describeClaim } from "./audit/describe.ts";
export { planAudit, type AuditOptions, type AuditPlan } from "./audit/plan.ts";
export { inheritAudits, type Audit } from "./audit/records.ts";
export { costOf, describeCost, expensesOf, readAllExpenses, type Cost, type Expense, type Grouping } from "./cost.ts";
export { compareAnswers } from "./diff/compare.ts";
export { describeComparison } from "./diff/describe.ts";
export { diffLines } from "./diff/line-diff.ts";
export type { DocumentOptions } from "./export/document.ts";
export { exportRun } from "./export/json.ts";
export {
  describeAnswer,
  exportCsv,
  exportMarkdown,
  exportWorkbook,
  prepareModelAudit,
  renderAudits,
  reportOn,
} from "./lazy.ts";
export { drawMermaid } from "./mermaid.ts";
export type { ReportOptions } from "./report/report.ts";
export { describeStatus, statusOf, type RunStatus, type TaskStatus } from "./status.ts";
export { traceRun } from "./trace.ts";
export { describeCitation, describeCheck, verifyRun, type VerifiedCitation, type VerifyOptions } from "./verify.ts";
export { describeSaid, watchRun } from "./watch.ts";
