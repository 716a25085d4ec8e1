import { estimateTokens, memoize, type ModelRequest } from "@ancalagon/contracts";
import { toPortableSchema } from "@ancalagon/llm";
import { describeParameters, type GatedTool } from "@ancalagon/tools";
import type { Attempt } from "./attempt.ts";
import { writeOpening } from "./inbox.ts";

export function writeSystemPrompt({ role, workspace }: Pick<Attempt, "role" | "workspace">): string {
  const { base, writeRoots } = workspace.boundary;
  const permit = (verb: string, roots: readonly string[]) =>
    roots.length > 0 ? [`You may ${verb} under: ${roots.join(", ")}`] : [];
  const tools = [...role.tools.values()].flatMap(({ tool }) => (tool.harness ? [] : tool));
  const writable = tools.some(({ effect }) => effect !== "none") ? writeRoots.map((root) => root.relativeTo(base)) : [];
  const places = tools.length > 0 ? [...permit("read", workspace.roots), ...permit("write", writable)] : [];
  const parts = [role.declared.behaviour.trim(), role.profile.mechanics(role.declared), places.join("\n")];
  return parts.filter((part) => part !== "").join("\n\n");
}

const describeInput = memoize(describeParameters);

export function describeTools(tools: readonly GatedTool[]): ModelRequest["tools"] {
  return tools.map(({ tool: { name, description, input } }) => ({
    name,
    description,
    parameters: describeInput(input),
  }));
}

/** Estimates the tokens of a task's first request: its system prompt, its tools, its goal and its input. */
export function estimateFirstRequest(task: Pick<Attempt, "role" | "workspace" | "goal" | "input">): number {
  const tools = describeTools([...task.role.tools.values()]).map((tool) => ({
    ...tool,
    parameters: toPortableSchema(tool.parameters),
  }));
  return estimateTokens(JSON.stringify([writeSystemPrompt(task), tools, writeOpening(task)]).length);
}
