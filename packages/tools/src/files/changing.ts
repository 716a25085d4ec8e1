import { defineTool, type Tool, type ToolDefinition } from "../core/tool.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A tool that changes a file. The agents of a run take turns at `change`, so none loses another's work. */
export function changingTool<Args>(
  definition: Omit<ToolDefinition<Args>, "run"> & { change(this: void, args: Args, workspace: Workspace): string },
): Tool<Args> {
  const { change, ...rest } = definition;
  return defineTool({ ...rest, run: (args, { bus, workspace }) => bus.exclusively(() => change(args, workspace)) });
}
