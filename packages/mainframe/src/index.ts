export { isProgram } from "./cobol/read-member.ts";
export { nameMember, preferNamed } from "./estate/member-names.ts";
export { COBOL, MAINFRAME } from "./languages.ts";
export { dropPadding } from "./padding.ts";
export { readLayouts, type CopybookText, type LayoutOptions } from "./records/copybook.ts";
export {
  Field,
  findFields,
  flatten,
  isNumeric,
  openPlan,
  planRecords,
  RecordOptions,
  RecordPlan,
  splitName,
  streamRecords,
  Where,
} from "./records/index.ts";
export type { DataFile, DataRecord, FieldValue, Progress, ReadBytes } from "./records/index.ts";
