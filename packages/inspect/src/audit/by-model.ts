import { isDeepStrictEqual } from "node:util";
import type { ConfigInput } from "@ancalagon/config";
import { estimateTokens, head, isAmong, toJson } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import {
  createSideRun,
  findModelSettings,
  forecastSpend,
  listSideRuns,
  lookAtRun,
  openSideProject,
  readRootStatus,
  type ModelChoice,
  type Project,
  type Run,
  type RunResult,
  type SpendForecast,
} from "@ancalagon/runtime";
import { TraversalResult } from "@ancalagon/traversal";
import * as v from "valibot";
import type { AuditPlan } from "./plan.ts";
import { readAudits, recordAudit, type Audit } from "./records.ts";
import { Verdicts } from "./traversal.ts";

const KIND = "audit";

/** The instructions and the verdict's schema take about so many tokens in each ask. */
const OVERHEAD_TOKENS = 400;
const LONGEST_GOAL = 2000;

const TABLES = {
  run: { role: "root" },
  roles: {
    root: { profile: "Deterministic", run: { module: "@ancalagon/inspect/audit", name: "judgeClaims" } },
    judge: {
      profile: "Answering",
      behaviour: "You check another model's claims against the lines that it cited.",
      budget: { turns: 2, tool_calls: 2 },
    },
  },
  // No code of the user's runs, so the asks need no process of their own.
  spawner: { name: "inProcessSpawner" },
  traversal: { role: "judge" },
} satisfies ConfigInput;

/** An audit by a model is a side run. */
export interface ModelAudit {
  readonly model: string;
  readonly forecast: SpendForecast;
  /** Returns the run for `runToRest`: the same audit's if that was stopped, and otherwise a new one. */
  open(): Promise<PurePath>;
  /** Records the audit once that run is at rest, unless it has no answer. */
  record(result: RunResult): Promise<Audit | undefined>;
}

async function findStopped(run: Run, { config }: Project, input: unknown): Promise<PurePath | undefined> {
  const recorded = new Set(readAudits(run).map(({ judge }) => judge.kind === "model" && judge.run));
  const wanted: unknown = JSON.parse(toJson([input, config.model]));
  const canGoOn = async (side: Run) =>
    isDeepStrictEqual([side.stored.brief.input, side.stored.config.model], wanted) &&
    !isAmong(["failed", "cancelled"], await readRootStatus(side));
  for (const runDir of listSideRuns(run.host, run.folder.dir, KIND).toReversed())
    if (!recorded.has(runDir.name) && (await lookAtRun(run.host, { runDir }, canGoOn))) return runDir;
  return undefined;
}

/** A run that reused all its answers has spent nothing, so the models of its roles count too. */
async function listAuthors({ stored: { config }, bus }: Run): Promise<(string | undefined)[]> {
  const declared = Object.values(config.roles).map((role) => findModelSettings(config, role)?.name);
  return [...declared, ...(await bus.spending()).map(({ model }) => model)];
}

/** Prepares to have the model that is chosen, or else the run's own, judge the claims that were drawn. It writes nothing yet. */
export function prepareModelAudit(run: Run, plan: AuditPlan, choice: ModelChoice = {}): ModelAudit {
  const { config, brief } = run.stored;
  const limits = { max_concurrent_agents: config.limits.max_concurrent_agents };
  const project = openSideProject(run, { ...TABLES, limits }, choice);
  const name = project.config.model?.name ?? "";
  const drawn = plan.drawn.filter(({ fault }) => fault === undefined);
  const claims = drawn.map(({ at, about, says, cited }) => ({
    at,
    about,
    says,
    evidence: cited.map((one) => one.evidence),
  }));
  const input = { goal: head(brief.goal, LONGEST_GOAL), context: plan.context, claims };
  const input_tokens = estimateTokens(toJson(drawn).length) + drawn.length * OVERHEAD_TOKENS;

  async function open(): Promise<PurePath> {
    await using _loaded = project;
    const root = { role: TABLES.run.role, goal: `Audit the answer of ${run.folder.dir.name}.`, input };
    return (await findStopped(run, project, input)) ?? (await createSideRun(run, { kind: KIND, project, brief: root }));
  }

  async function record({ outcome, dir }: RunResult): Promise<Audit | undefined> {
    if (!("value" in outcome)) return undefined;
    const { answer } = v.parse(TraversalResult(Verdicts), outcome.value);
    const is_author = (await listAuthors(run)).includes(name);
    return recordAudit(run, plan, { kind: "model", name, is_author, run: dir.name }, answer);
  }

  const forecast = forecastSpend({ asks: drawn.length, items: drawn.length, input_tokens }, project.config.model);
  return { model: name, forecast, open, record };
}
