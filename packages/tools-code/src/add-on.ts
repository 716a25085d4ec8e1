import { described } from "@ancalagon/contracts";
import type { Tool } from "@ancalagon/tools";
import * as v from "valibot";
import { LineRules } from "./syntax/line-rules.ts";

/** The names of the tools in code-tools.ts. They are listed here so that a role which names none of them loads none. */
const NAMES = [
  "find_symbol",
  "outline",
  "structural_search",
  "query_json",
  "edit_json",
  "code_stats",
  "file_type",
  "diff_regions",
  "git_history",
];

const tables = {
  line_rules: described(
    "By language: how to find definitions in files that have no parser.",
    v.optional(v.record(v.string(), LineRules), {}),
  ),
};

export function readLineRules(config: unknown): LineRules[] {
  return Object.values(v.parse(v.object(tables), config).line_rules);
}

async function loadTool(name: string, { project }: { readonly project: { readonly config: unknown } }): Promise<Tool> {
  const { codeTools } = await import("./code-tools.ts");
  const tool = codeTools({ lineRules: readLineRules(project.config) }).find((candidate) => candidate.name === name);
  if (!tool) throw new TypeError(`code-tools.ts has no tool ${name}.`);
  return tool;
}

/** What this package adds to a host. The package also serves a lone agent, so it does not import the runtime's `AddOn`. */
export const CODE_ADD_ON = { tables, tools: { list: () => NAMES, load: loadTool } };
