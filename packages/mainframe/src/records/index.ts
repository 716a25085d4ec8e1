// These read records by layouts that have been made. They load no parser, and so can run in a traversal's sandbox.
export { Field, findFields, flatten, isNumeric, splitName } from "./field.ts";
export { openPlan, planRecords, RecordOptions, RecordPlan, type DataFile } from "./plan.ts";
export { streamRecords, type DataRecord, type Progress, type ReadBytes } from "./stream.ts";
export type { FieldValue } from "./view.ts";
export { Where } from "./where.ts";
