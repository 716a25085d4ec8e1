import { described } from "@ancalagon/contracts";
import { findUserFolder } from "@ancalagon/fs";
import { LineRules } from "@ancalagon/graph/line-rules";
import type { Tool } from "@ancalagon/tools";
import * as v from "valibot";
import type { CodeToolOptions } from "./settings.ts";

/** The names of the tools in code-tools.ts. They are listed here so that a role which names none of them loads none. */
const NAMES = [
  "find_symbol",
  "find_references",
  "outline",
  "structural_search",
  "record_layout",
  "read_records",
  "query_json",
  "query_sql",
  "edit_json",
  "code_stats",
  "file_type",
  "diff_regions",
  "git_history",
];

const tables = {
  line_rules: described(
    "By language: how to find definitions and references in files that have no parser.",
    v.optional(v.record(v.string(), LineRules), {}),
  ),
};

interface Project {
  readonly config: unknown;
  readonly host: { readonly env: Readonly<Record<string, string | undefined>> };
}

/** Returns the options that a project's config and environment give the tools. */
export function readCodeOptions({ config, host }: Project): CodeToolOptions {
  const { line_rules } = v.parse(v.object(tables), config);
  const lineRules = Object.entries(line_rules).map(([name, rules]) => ({ ...rules, name }));
  return { lineRules, cacheDir: findUserFolder(host.env, "XDG_CACHE_HOME") };
}

async function loadTool(name: string, { project }: { readonly project: Project }): Promise<Tool> {
  const { codeTools } = await import("./code-tools.ts");
  const tool = codeTools(readCodeOptions(project)).find((candidate) => candidate.name === name);
  if (!tool) throw new TypeError(`code-tools.ts has no tool ${name}.`);
  return tool;
}

/** What this package adds to a host. The package also serves a lone agent, so it does not import the runtime's `AddOn`. */
export const CODE_ADD_ON = { tables, tools: { list: () => NAMES, load: loadTool } };
