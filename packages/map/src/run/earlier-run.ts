import { isDeepStrictEqual } from "node:util";
import { ANSWERED, isAmong, parseJson, ROOT } from "@ancalagon/contracts";
import { PurePath, tryTo, type PathLike } from "@ancalagon/fs";
import { findRuns, isRemembered, lookAtRun, UsageError, type Host, type Project } from "@ancalagon/runtime";
import { openRunFolder } from "@ancalagon/store";
import * as v from "valibot";
import { findNamedRun } from "../output-folder.ts";
import { MAP_RUN } from "./config.ts";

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

/** Returns the run that `--reuse` names. */
export function requireMapRun(host: Host, named: PathLike): PurePath {
  const dir = host.fs.realPath(PurePath.of(named));
  if (readMapRun(host, dir).length > 0) return dir;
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

/** Returns what a run has spent, if it was stopped and is the very run that `project` would start. */
export async function findUnfinished(host: Host, dir: PurePath, { config, base }: Project, hasOwnMaxAsks: boolean) {
  if (!openRunFolder(host.fs, dir).hasTasks()) return undefined;
  return lookAtRun(host, { runDir: dir }, async ({ project, bus }) => {
    const root = await bus.task(ROOT);
    const pick = ({ workspace, roles, line_rules, model, traversal }: Project["config"]): unknown =>
      JSON.parse(
        JSON.stringify([
          workspace,
          roles,
          line_rules,
          model?.name,
          model?.reasoning_effort,
          model?.extra_body,
          hasOwnMaxAsks && traversal,
        ]),
      );
    const isOver = !root || isAmong([...ANSWERED, "failed", "cancelled"], root.status);
    const isSame = project.base.equals(base) && isDeepStrictEqual(pick(project.config), pick(config));
    return !isOver && isSame ? bus.totals() : undefined;
  });
}
