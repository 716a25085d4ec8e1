import { UsageError } from "@ancalagon/config";
import type { Spec } from "@ancalagon/contracts";
import { errorMessage, type PurePath } from "@ancalagon/fs";
import { parseInput } from "@ancalagon/profiles";
import {
  checkProject,
  findRole,
  locateRuns,
  makeBoundary,
  readProject,
  type Host,
  type Project,
  type RunOptions,
} from "@ancalagon/runtime";
import { openRunFolder } from "@ancalagon/store";
import { prepareGenerated, prepareWritten } from "../engine/load-run.ts";
import type { WalkProgram } from "../engine/pass.ts";
import { TraversalFiles } from "../engine/traversal-files.ts";
import { runTrial } from "../engine/trial.ts";
import { isTraversal } from "../program/define.ts";
import { readTraversalSettings } from "../settings.ts";
import { listWalks } from "../stored/files.ts";
import { openPlanner, replyFromRecord, replyOverLimit } from "./planner.ts";

interface ForecastAsk {
  readonly task: string;
  readonly input?: unknown;
  readonly why: string;
}

/** A forecast says what a run would ask. */
export interface Forecast {
  readonly asks: ForecastAsk[];
  /** These would go unanswered without a model being asked. */
  readonly unanswered: ForecastAsk[];
  reused: number;
  /** So many of `asks` come after one that has no answer yet, and so were found on placeholders. */
  estimated: number;
}

/** Returns the root, if it is a traversal, and otherwise those of the earlier run, which the root would likely start again. */
async function listPrograms(project: Project, { reuse }: RunOptions): Promise<WalkProgram[]> {
  const { roles, rootTask } = await checkProject(project);

  async function loadWritten(name: string, task: Pick<Spec, "goal" | "input">): Promise<WalkProgram[]> {
    const [reference, role] = [findRole(project.config, name)?.run, roles.get(name)];
    const loaded = reference && (await project.modules.load(reference));
    if (!role || loaded?.kind !== "loaded" || !isTraversal(loaded.value)) return [];
    const input = parseInput(role, task);
    if (input.kind === "valid") return [prepareWritten(loaded.value, input.value)];
    throw new UsageError(`The earlier input no longer fits the role ${name}: ${input.faults.join("; ")}`);
  }

  const program = reuse?.root?.role.program;
  if (program)
    return [prepareGenerated(project, { source: program.source, input: reuse.root?.input }, program.contracts)];
  const root = rootTask ? await loadWritten(rootTask.role, rootTask) : [];
  if (root.length > 0 || !reuse) return root;
  const earlier = openRunFolder(project.host.fs, reuse.dir);
  const specs = listWalks(earlier).map((name) => earlier.task(name).spec.read());
  return (await Promise.all(specs.map((spec) => loadWritten(spec.role.name, spec)))).flat();
}

async function addToForecast(forecast: Forecast, project: Project, program: WalkProgram, earlier?: PurePath) {
  const { max_asks } = readTraversalSettings(project.config);
  const boundary = makeBoundary(project, earlier ?? locateRuns(project));
  const files = new TraversalFiles(project, boundary, new AbortController().signal);
  const planner = openPlanner(files, earlier);
  let count = 0;

  const trial = await runTrial(program, files, async (ask, { isGuess }) => {
    const { task, input } = ask;
    const record = ++count > max_asks ? undefined : (await planner.plan(ask)).record;
    const reply = record ? replyFromRecord(record) : replyOverLimit(task, max_asks);
    if (reply?.kind === "unanswered") forecast.unanswered.push({ task, input, why: reply.reason });
    else if (reply) forecast.reused++;
    else {
      const caveat = isGuess ? " (found on placeholders for answers still to come)" : "";
      forecast.asks.push({ task, input, why: `${record?.why}${caveat}` });
      forecast.estimated += Number(isGuess);
    }
    return reply;
  });
  if (trial.kind === "finished") return;
  const caveat = trial.isGuess ? " It had been given placeholders for the answers still to come." : "";
  throw new UsageError(`The walk failed: ${errorMessage(trial.error)}${caveat}`, { cause: trial.error });
}

/** Lists what a run with these options would ask, and why. It makes no run, and calls no model. */
export async function dryRun(host: Host, options: RunOptions): Promise<Forecast> {
  await using project = readProject(host, options);
  const programs = await listPrograms(project, options);
  if (programs.length === 0) {
    throw new UsageError(
      "--dry-run needs a traversal: one as the config's root, or one in the run that --reuse names.",
    );
  }
  const forecast = { asks: [], unanswered: [], reused: 0, estimated: 0 };
  for (const program of programs) await addToForecast(forecast, project, program, options.reuse?.dir);
  return forecast;
}
