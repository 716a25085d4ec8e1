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
import { makeEstimator, planRound } from "../engine/plan-round.ts";
import { TraversalFiles } from "../engine/traversal-files.ts";
import { runTrial } from "../engine/trial.ts";
import { isTraversal } from "../program/define.ts";
import type { SettledAsk } from "../program/protocol.ts";
import { readTraversalSettings } from "../settings.ts";
import { listWalks } from "../stored/files.ts";
import { openEarlierAsks } from "./earlier-asks.ts";
import { openPlanner, replyFromRecord, replyOverLimit } from "./planner.ts";

interface ForecastAsk {
  readonly task: string;
  readonly input?: unknown;
  readonly why: string;
}

/** A forecast says what a run would ask. */
export interface Forecast {
  /** Asks that share a task are one entry, whose input has each of theirs. */
  readonly asks: ForecastAsk[];
  /** This counts what `asks` hold, with each of those that share a task. */
  items: number;
  /** This estimates the first request of each of `asks`, with its system prompt and its tools. */
  input_tokens: number;
  /** These would go unanswered without a model being asked. */
  readonly unanswered: ForecastAsk[];
  reused: number;
  /** So many of `asks` come after one that has no answer yet, and so were found on placeholders. */
  estimated: number;
}

/** Returns the root, if it is a traversal, and otherwise those of the earlier run, which the root would likely start again. */
async function listPrograms(project: Project, { reuse }: RunOptions): Promise<WalkProgram[]> {
  const { roles, rootTask } = await checkProject(project, { needsKeys: false });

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

function openTrial(project: Project, earlier: PurePath | undefined) {
  const boundary = makeBoundary(project, earlier ?? locateRuns(project));
  const files = new TraversalFiles(project, boundary, new AbortController().signal);
  const open = () => (earlier ? [openEarlierAsks(files.workspace, openRunFolder(project.host.fs, earlier))] : []);
  return {
    files,
    planner: openPlanner(files, { open, isRerun: earlier !== undefined }),
  };
}

async function addToForecast(
  forecast: Forecast,
  { files, planner }: ReturnType<typeof openTrial>,
  program: WalkProgram,
) {
  const { max_asks } = readTraversalSettings(files.project.config);
  const estimate = makeEstimator(files);
  const made = new Set<string>();

  const trial = await runTrial(program, files, async (asks, { isGuess }) => {
    const replies = new Map<string, SettledAsk | undefined>(
      asks.map(({ task }) => [task, replyOverLimit(task, max_asks)]),
    );
    const wanted = asks.map((ask) => ({ ask }));
    for await (const { id, members, spec } of planRound(files, planner, wanted, made)) {
      for (const { record } of members) replies.set(record.task, replyFromRecord(record));
      if (!spec) continue;
      const caveat = isGuess ? " (found on placeholders for answers still to come)" : "";
      forecast.asks.push({ task: id, input: spec.input, why: `${members[0]?.record.why}${caveat}` });
      forecast.items += members.length;
      forecast.input_tokens += await estimate(spec);
      forecast.estimated += Number(isGuess);
    }
    for (const { task, input } of asks) {
      const reply = replies.get(task);
      if (reply?.kind === "unanswered") forecast.unanswered.push({ task, input, why: reply.reason });
      else if (reply) forecast.reused++;
    }
    return [...replies.values()];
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
  const forecast = { asks: [], items: 0, input_tokens: 0, unanswered: [], reused: 0, estimated: 0 };
  for (const program of programs) await addToForecast(forecast, openTrial(project, options.reuse?.dir), program);
  return forecast;
}

/**
 * Returns what the root's walk gives on the answers that the run in `options.reuse` has so far. Every other ask is unanswered,
 * for this `reason`. It calls no model.
 */
export async function walkSoFar(host: Host, options: RunOptions, reason: string): Promise<unknown> {
  await using project = readProject(host, options);
  const [program] = await listPrograms(project, options);
  if (!program) throw new UsageError("The config's root is not a traversal.");
  const { files, planner } = openTrial(project, options.reuse?.dir);
  const trial = await runTrial(program, files, async (asks) => {
    const replies: SettledAsk[] = [];
    for (const ask of asks) {
      const { record } = await (await planner()).plan(ask);
      replies.push(replyFromRecord(record) ?? { kind: "unanswered", task: ask.task, reason });
    }
    return replies;
  });
  if (trial.kind === "finished") return trial.pass.answer;
  throw new UsageError(`The walk failed: ${errorMessage(trial.error)}`, { cause: trial.error });
}
