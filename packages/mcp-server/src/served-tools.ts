import { randomUUID } from "node:crypto";
import { formatCount, NO_BUS, NO_CHILDREN, RoleConfig } from "@ancalagon/contracts";
import type { PathLike } from "@ancalagon/fs";
import {
  chooseRoots,
  findWorkspaceFaults,
  loadRole,
  locateRuns,
  makeBoundary,
  READING_TOOLS,
  readProject,
  refuseFaults,
  type Host,
  type Project,
} from "@ancalagon/runtime";
import { callTool, cutResult, openWorkspace, RESULT_LENGTH, type Tool } from "@ancalagon/tools";
import * as v from "valibot";
import { checkQuotes } from "./check-quotes.ts";

export interface ServeOptions {
  /** A file stands for itself and its view. The default is the config's read roots, or else the current folder. */
  readonly folder?: PathLike;
  /** No config is read unless it is named here. Its roles are not used, and none of its modules is loaded. */
  readonly config?: PathLike;
  readonly exclude?: readonly string[];
  readonly encoding?: string;
}

/** Returns the project whose workspace is served. Paths start at the config's folder if one is named, and otherwise at the served one. */
export async function openServedProject(host: Host, options: ServeOptions): Promise<Project> {
  const { folder, config, exclude = [], encoding } = options;
  const roots = folder === undefined ? undefined : chooseRoots(host, folder);
  const named = readProject(host, { config: config ?? {}, base: roots?.base, needsModel: false });
  const own = named.config.workspace;
  const chosen = roots && (roots.read_roots ?? ["."]).map((name) => roots.base.join(name).relativeTo(named.base));
  const workspace = {
    ...own,
    read_roots: chosen ?? own.read_roots,
    write_roots: [],
    exclude: [...own.exclude, ...exclude],
    encoding: encoding ?? own.encoding,
  };
  const source = config === undefined ? "The command" : named.source;
  const project = { ...named, source, config: { ...named.config, workspace } };
  refuseFaults(project, await findWorkspaceFaults(project));
  return project;
}

export async function loadServedTools(project: Project): Promise<Tool[]> {
  const table = v.parse(RoleConfig, { profile: "Answering", tools: READING_TOOLS });
  const { role, faults } = await loadRole(project, { name: "served", ...table });
  refuseFaults(project, faults);
  return [...READING_TOOLS.flatMap((name) => role?.tools.get(name)?.tool ?? []), checkQuotes];
}

/** There is no task whose folder could keep the rest of a long output, so the caller is told how to ask for less. */
function cutOutput({ whenCut = "Ask for less.", findLines }: Tool, text: string): string {
  if (text.length <= RESULT_LENGTH) return text;
  const shown = cutResult(text).replace(/\n$/, "");
  const advice = findLines ? "Read on from the last line number above." : whenCut;
  return `${shown}\n[Output cut: it has ${formatCount(text.length, "character")}. ${advice}]`;
}

/** Opens the served files afresh. Nothing is kept from one call to the next, so each sees the files as they are then. */
export function openServedWorkspace(project: Project) {
  // No task has this folder, so every path under `.task/` is missing.
  const taskDir = locateRuns(project).join(randomUUID());
  const { fs } = project.host;
  return openWorkspace({ fs, boundary: makeBoundary(project, taskDir), secrets: project.secrets, taskDir });
}

/** Makes one call, through the same checks as an agent's. */
export async function callServedTool(project: Project, tool: Tool, args: unknown, signal: AbortSignal) {
  const task = { task: "", goal: "", input: undefined, read: [], newsThrough: 0, rounds: [] };
  const call = { tool: tool.name, callId: "", effectId: "", workspace: openServedWorkspace(project), signal };
  const ctx = { ...task, ...call, bus: NO_BUS, children: NO_CHILDREN };
  const { status, text } = await callTool({ tool, before: [], after: [] }, JSON.stringify(args ?? {}), ctx);
  return { text: cutOutput(tool, text).toWellFormed(), isError: status !== "ok" };
}
