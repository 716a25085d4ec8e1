export { checkOutput, mapFolder, type MapOptions } from "./map-folder.ts";
export { findNamedRun } from "./output-folder.ts";
export { isMapRun } from "./run/earlier-run.ts";
export { planRun, type DescribeOptions, type MapForecast, type MapPlan } from "./run/plan-run.ts";
export { readDescribed, readSoFar } from "./run/read-described.ts";
export { findSite, showAudits } from "./site/audit-slot.ts";
export { summarize, type MapSummary } from "./summary.ts";
export type { Described, LeftOut, MapResult } from "./system-map.ts";
export { Account } from "./walk/account.ts";
