import { defineTool, type Tool, type ToolDefinition } from "../core/tool.ts";

/** One of the harness's own tools. It must be idempotent under `ctx.effectId`. */
export function harnessTool<Args>(
  cost: "free" | "charged",
  definition: Omit<ToolDefinition<Args>, "effect">,
): Tool<Args> {
  return { ...defineTool({ ...definition, effect: "repeatable" }), harness: cost };
}
