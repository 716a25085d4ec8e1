import { recordHits, recordSearch, type Hit, type ResolvedPath, type ToolContext } from "@ancalagon/tools";

/** Records that a call searched `places`, so that a reuse can make it again and compare. Returns `output`. */
export function recordCall(ctx: ToolContext, places: readonly ResolvedPath[], args: object, output: string): string {
  for (const place of places) recordSearch(ctx.workspace, place, { tool: ctx.tool, ...args }, output);
  return output;
}

/** As `recordCall`, for a search whose output also counts and names files that have no hit. Those are not recorded. */
export function recordFound(
  ctx: ToolContext,
  places: readonly ResolvedPath[],
  args: object,
  hits: readonly Hit[],
): void {
  for (const place of places) recordHits(ctx.workspace, place, { tool: ctx.tool, ...args, paths: undefined }, hits);
}
