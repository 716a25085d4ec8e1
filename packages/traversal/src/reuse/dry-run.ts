import type { Spec } from "@ancalagon/contracts";
import { messageOf } from "@ancalagon/fs";
import {
  checkProject,
  findRole,
  locateRuns,
  makeBoundary,
  readProject,
  UsageError,
  type Host,
  type Project,
  type RunOptions,
} from "@ancalagon/runtime";
import { parseInput, type Role } from "@ancalagon/session";
import { pass, type Ask } from "../engine/pass.ts";
import { standIn } from "../engine/trial.ts";
import { overLimit, plannerFor, territoryIn } from "./planner.ts";
import { generatedJob, writtenJob } from "../engine/load-run.ts";
import type { WalkProgram } from "../engine/run-walk.ts";
import { isTraversal } from "../program/define.ts";
import type { Settled } from "../program/protocol.ts";
import { readTraversalSettings } from "../settings.ts";
import { earlierWalks } from "./rerun.ts";

/** An ask that would not be answered from the earlier run. */
export interface Foreseen {
  readonly task: string;
  readonly input?: unknown;
  readonly why: string;
}

/** What a run would ask. */
export interface Forecast {
  readonly asks: Foreseen[];
  /** Those that would go unanswered without a model being asked. */
  readonly unanswered: Foreseen[];
  reused: number;
  /** Of `asks`, how many come after one that has no answer yet, and so were found on placeholders. */
  estimated: number;
}

async function writtenAs(
  project: Project,
  roles: ReadonlyMap<string, Role>,
  name: string,
  brief: Pick<Spec, "goal" | "input">,
): Promise<WalkProgram[]> {
  const [reference, role] = [findRole(project.config, name)?.run, roles.get(name)];
  const loaded = reference && (await project.modules.load(reference));
  if (!role || loaded?.kind !== "loaded" || !isTraversal(loaded.value)) return [];
  const input = parseInput(role, brief);
  if (input.kind === "valid") return [writtenJob(loaded.value, input.value)];
  throw new UsageError(`The earlier input no longer fits the role ${name}: ${input.faults.join("; ")}`);
}

/** The root, if it is a traversal. Otherwise those that the earlier run's root started, as it would likely do again. */
async function jobsOf(project: Project, { reuse }: RunOptions): Promise<WalkProgram[]> {
  const { roles, rootTask: brief } = await checkProject(project);
  if (reuse?.root?.role.program) return [generatedJob(project, reuse.root.role.program, reuse.root.input)];
  const root = brief ? await writtenAs(project, roles, brief.role, brief) : [];
  if (root.length > 0 || !reuse) return root;
  const below = earlierWalks(project.host, reuse.dir).map(({ spec }) =>
    writtenAs(project, roles, spec.role.name, spec),
  );
  return (await Promise.all(below)).flat();
}

async function foresee(project: Project, job: WalkProgram, { reuse }: RunOptions, forecast: Forecast): Promise<void> {
  const { config } = project;
  const { signal } = new AbortController();
  const boundary = makeBoundary(project, reuse?.dir ?? locateRuns(project));
  const territory = territoryIn(project, boundary, signal);
  const planner = await plannerFor({ project, territory, earlier: reuse?.dir, signal });
  const known = forecast.asks.length;
  let count = 0;

  async function replyTo(ask: Ask, isGuess: boolean): Promise<Settled> {
    const { task, input } = ask;
    const {
      reused,
      refused,
      why = "",
    } = ++count > readTraversalSettings(config).max_asks
      ? { refused: overLimit(project) }
      : (await planner.plan(ask)).record;
    if (reused) {
      forecast.reused++;
      return { kind: "answered", task, answer: reused.answer };
    }
    if (refused !== undefined) {
      forecast.unanswered.push({ task, input, why: refused });
      return { kind: "unanswered", task, reason: refused };
    }
    forecast.asks.push({
      task,
      input,
      why: isGuess ? `${why} (found on placeholders for answers still to come)` : why,
    });
    forecast.estimated += Number(isGuess);
    return standIn(ask);
  }

  async function settle(asks: readonly Ask[]): Promise<Settled[]> {
    const isGuess = forecast.asks.length > known;
    const settled: Settled[] = [];
    for (const ask of asks) settled.push(await replyTo(ask, isGuess));
    return settled;
  }

  await pass({ ...job, territory, settle }).catch((error: unknown) => {
    const guessed =
      forecast.asks.length > known ? " It had been given placeholders for the answers still to come." : "";
    throw new UsageError(`The walk failed: ${messageOf(error)}${guessed}`, { cause: error });
  });
}

/** Lists what a run with these options would ask, and why. It makes no run, and calls no model. */
export async function dryRun(host: Host, options: RunOptions): Promise<Forecast> {
  await using project = readProject(host, options);
  const jobs = await jobsOf(project, options);
  if (jobs.length === 0) {
    throw new UsageError(
      "--dry-run needs a traversal: one as the config's root, or one in the run that --reuse names.",
    );
  }
  const forecast = { asks: [], unanswered: [], reused: 0, estimated: 0 };
  for (const job of jobs) await foresee(project, job, options, forecast);
  return forecast;
}
