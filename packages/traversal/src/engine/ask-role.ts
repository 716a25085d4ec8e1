import { openModules, suggestName } from "@ancalagon/config";
import type { JsonSchema, NamedRoleConfig } from "@ancalagon/contracts";
import { findModelSettings, findRole, loadBareRole, type Project } from "@ancalagon/runtime";
import { findRoleTool, SUBMIT } from "@ancalagon/tools";
import { readTraversalSettings } from "../settings.ts";
import { digest } from "../stored/digest.ts";
import type { Excerpt } from "./excerpt.ts";
import { dropByteEvidence } from "./lean-schema.ts";

/** Returns the role that asks run as, without contracts of its own. Throws what is wrong with the config's choice. */
export async function loadAskRole(project: Project): Promise<NamedRoleConfig> {
  const { roles } = project.config;
  const { role: name } = readTraversalSettings(project.config);
  if (name === undefined)
    throw new Error('touch points need a role to run as; add a [traversal] table with role = "…"');
  const config = findRole(project.config, name);
  if (!config) throw new Error(`traversal.role names no role. ${suggestName(name, Object.keys(roles))}`);
  const role = { ...config, input: undefined, answer: undefined };
  // A role that cannot be loaded has that reported under its own name.
  if (config.run || (await loadBareRole(project, role))?.tools.has(SUBMIT) === false) {
    throw new Error(
      `traversal.role must be one in which a model calls ${SUBMIT}, such as an Answering one; ${name} is not`,
    );
  }
  return role;
}

const RESTORE_QUOTES = { module: "@ancalagon/traversal", name: "restoreQuotes" };

/** Returns whether a role may have something to wait for. A profile or a tool of the user's own might. */
function mayWait({ profile, tools, wake_after_s, before, after, approve }: NamedRoleConfig): boolean {
  const starts = (tool: NamedRoleConfig["tools"][number]) =>
    typeof tool !== "string" || findRoleTool(tool) !== undefined || ["watch_file", "run_traversal"].includes(tool);
  const isNamed = "idle" in before || "idle" in after || approve.includes("idle");
  return profile !== "Answering" || wake_after_s !== undefined || isNamed || tools.some(starts);
}

/** These tools name places by their lines alone. */
const LINE_TOOLS = new Set<unknown>([
  "read_file",
  "list_dir",
  "ripgrep",
  "outline",
  "find_symbol",
  "find_references",
  "need_input",
]);

/** Returns the asks' role as one task has it, given what that task shows. */
export function fitAskRole(role: NamedRoleConfig, schema: JsonSchema, excerpts: readonly Excerpt[]): NamedRoleConfig {
  const isTrimmed = excerpts.some((excerpt) => excerpt.kind === "lines" && excerpt.trimmed);
  const hasOnlyLines = excerpts.length > 0 && excerpts.every(({ kind }) => kind === "lines");
  const seesNoBytes = hasOnlyLines && role.tools.every((tool) => LINE_TOOLS.has(tool));
  const answer_schema = seesNoBytes ? dropByteEvidence(schema) : schema;
  const before = isTrimmed
    ? { ...role.before, [SUBMIT]: [RESTORE_QUOTES, ...(role.before[SUBMIT] ?? [])] }
    : role.before;
  return { ...role, before, answer_schema, idles: mayWait(role) ? undefined : false };
}

/** Digests all in a role that bears on its answers: its table, its model, the code of its tools and gates, and its reviewer. */
export async function digestRole(project: Project, role: NamedRoleConfig): Promise<string> {
  const { host, base, config } = project;
  const modules = openModules(host.fs, base, host.provider);
  const hooks = [role.before, role.after].flatMap((byTool) => Object.values(byTool).flat());
  for (const part of [role.profile, role.run, ...role.tools, ...hooks])
    if (typeof part === "object") await modules.load(part);
  const code = modules.sources().map(({ name, path, version }) => {
    return [name, [version, host.fs.readBytes(path).toString("latin1").replaceAll("\r\n", "\n")]] as const;
  });
  const { name, reasoning_effort, extra_body } = findModelSettings(config, role) ?? {};
  const reviewer = role.review && findRole(config, role.review.role);
  return digest([
    { ...role, name: undefined, queue: undefined, model: { name, reasoning_effort, extra_body } },
    Object.fromEntries(code),
    ...(reviewer ? [await digestRole(project, { ...reviewer, review: undefined })] : []),
  ]);
}
