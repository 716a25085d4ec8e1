export { mapFolder, type MapOptions, type MapResult } from "./map-folder.ts";
export type { LeftOut } from "./map-file.ts";
export { summarize, type MapSummary } from "./summary.ts";
