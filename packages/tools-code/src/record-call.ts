import { recordSearch, type ResolvedPath, type ToolContext } from "@ancalagon/tools";

/** Records that a call searched `places`, so that a reuse can make it again and compare. Returns `output`. */
export function recordCall(ctx: ToolContext, places: readonly ResolvedPath[], args: object, output: string): string {
  for (const place of places) recordSearch(ctx.workspace, place, { tool: ctx.tool, ...args }, output);
  return output;
}
