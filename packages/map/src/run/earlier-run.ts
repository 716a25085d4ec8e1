import { isDeepStrictEqual } from "node:util";
import { ANSWERED, childName, isAmong, parseJson, ROOT } from "@ancalagon/contracts";
import { PurePath, tryTo, type PathLike } from "@ancalagon/fs";
import {
  findAnswerOutcome,
  findRuns,
  isRemembered,
  lookAtRun,
  UsageError,
  type Host,
  type Project,
} from "@ancalagon/runtime";
import { openRunFolder } from "@ancalagon/store";
import * as v from "valibot";
import { findNamedRun } from "../output-folder.ts";
import { MAP_RUN } from "./config.ts";

const OVER = [...ANSWERED, "failed", "cancelled"] as const;

const MapRun = v.object({
  started: v.string(),
  base: v.object({ path: v.string() }),
  config: v.object({
    model: v.object({ name: v.string() }),
    roles: v.object({ root: v.object({ run: v.object({ module: v.literal(MAP_RUN.module) }) }) }),
  }),
});

function readMapRun({ fs }: Host, dir: PurePath) {
  const parsed = tryTo(() => parseJson(MapRun, fs.readBytes(openRunFolder(fs, dir).paths.config).toString()));
  if (parsed?.kind !== "valid") return [];
  const { started, base, config } = parsed.value;
  return [{ dir, started, folder: dir.join(base.path), model: config.model.name }];
}

export const isMapRun = (host: Host, dir: PurePath): boolean => readMapRun(host, dir).length > 0;

/** Returns the run that `--reuse` names. */
export function requireMapRun(host: Host, named: PathLike): PurePath {
  const dir = host.fs.realPath(PurePath.of(named));
  if (isMapRun(host, dir)) return dir;
  throw new UsageError(`--reuse needs the run of an earlier \`map --model\`, and ${named.toString()} is not one.`);
}

/**
 * Finds the user's latest map with this model: one of this folder, or else of any other, which may be another checkout.
 * `passedOver` is such a run that is not known to be the user's.
 */
export function findEarlierRun(host: Host, folder: PurePath, output: PurePath, model: string) {
  const { own, others } = findRuns(host, { config: { roles: {} } });
  const named = findNamedRun(host.fs, output);
  const isKnown = named !== undefined && isRemembered(host, "started", named);

  function pickLatest(dirs: readonly PurePath[]): PurePath | undefined {
    const runs = dirs.flatMap((dir) => readMapRun(host, dir)).filter((run) => run.model === model);
    const sorted = runs.toSorted((a, b) => a.started.localeCompare(b.started));
    return (sorted.findLast((run) => run.folder.equals(folder)) ?? sorted.at(-1))?.dir;
  }
  const dir = pickLatest([...own, ...(isKnown ? [named] : [])]);
  return { dir, passedOver: dir ? undefined : pickLatest([...others, ...(named ? [named] : [])]) };
}

/**
 * Returns what a run has spent, if it was stopped and is the very run that `project` would start. `tasks` are the asks that are
 * still wanted. A run that waits for another one is not continued, because that ask shows lines which have moved since.
 */
export async function findUnfinished(
  dir: PurePath,
  { host, config, base }: Project,
  { hasOwnMaxAsks, tasks }: { readonly hasOwnMaxAsks: boolean; readonly tasks: readonly string[] },
) {
  if (!openRunFolder(host.fs, dir).hasTasks()) return undefined;
  return lookAtRun(host, { runDir: dir }, async ({ project, bus, folder }) => {
    const root = await bus.task(ROOT);
    const pick = ({ workspace, roles, line_rules, views, model, traversal }: Project["config"]): unknown =>
      JSON.parse(
        JSON.stringify([
          workspace,
          roles,
          line_rules,
          views ?? {},
          model?.name,
          model?.reasoning_effort,
          model?.extra_body,
          hasOwnMaxAsks && traversal,
        ]),
      );
    const isOver = !root || isAmong(OVER, root.status);
    const isSame = project.base.equals(base) && isDeepStrictEqual(pick(project.config), pick(config));
    const wanted = new Set(tasks.map((id) => childName(ROOT, id)));
    const waitsInVain = (await bus.tasks()).some(
      ({ name, status }) =>
        name !== ROOT && !isAmong(OVER, status) && !wanted.has(name) && !findAnswerOutcome(folder.task(name)),
    );
    return !isOver && isSame && !waitsInVain ? bus.totals() : undefined;
  });
}
