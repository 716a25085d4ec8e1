import { UsageError, type Config, type ConfigInput } from "@ancalagon/config";
import type { ModelSettings } from "@ancalagon/contracts";
import { PurePath, type PathLike } from "@ancalagon/fs";
import { isProviderAddress, readModelName } from "@ancalagon/llm";
import type { RunFolder } from "@ancalagon/store";
import type { Project, Run } from "../contexts.ts";
import { loadProject, refuseFaults } from "../project/check.ts";
import { findRole } from "../project/find-entry.ts";
import { findModelSettings, listModels, withRememberedEnv } from "../project/models.ts";
import { readProject } from "../project/read-project.ts";
import { isRemembered } from "../user-state.ts";
import { openRunBus, placeBus } from "./bus.ts";
import { lockRun } from "./lock.ts";
import { inheritFromRun, makeRunFolder, makeStoredConfig, requireEmpty } from "./new-run-folder.ts";
import { nameSideRun } from "./side-runs.ts";
import { findBase, writeStoredConfig, type RootTask } from "./stored-config.ts";

/** Returns the live model that a run's root talked to, or else any that the run had. */
function findLiveModel({ stored: { config, brief } }: Run): ModelSettings | undefined {
  const candidates = [findModelSettings(config, findRole(config, brief.role) ?? {}), ...listModels(config)];
  return candidates.find((settings) => settings !== undefined && settings.recording === undefined);
}

/**
 * Returns the run without its models if a prefix chose their server, and `model` has a prefix that chooses one too. An address
 * that the user wrote stays, so that code never goes to a hosted model by accident.
 */
export function allowOtherProvider(run: Run, model: string | undefined): Run {
  const { host, stored } = run;
  const isChosen = ({ base_url }: ModelSettings) => base_url !== undefined && isProviderAddress(base_url, host.env);
  if (model === undefined || stored.base.file !== undefined || !listModels(stored.config).every(isChosen)) return run;
  const meant = readModelName(
    model,
    { own: host.env.OPENAI_BASE_URL?.trim() || undefined, hasOthers: false },
    host.env,
  );
  if (meant.kind !== "read" || meant.settings.base_url === undefined || model in stored.config.models) return run;
  return { ...run, stored: { ...stored, config: { ...stored.config, model: undefined, models: {} } } };
}

/** Which model a side run has. The default is that of the earlier run. */
export interface ModelChoice {
  readonly model?: string;
  /** `model` may be one of this config's `[models]`. The default is the earlier run's config file, if the user has consented to it. */
  readonly config?: PathLike;
}

/** Returns `[models]` as a config file has it today, since a judge is often added after the run. */
function readTodaysModels({ host, stored }: Run, base: PurePath, named: PathLike | undefined): Config["models"] {
  const own = stored.base.file === undefined ? undefined : base.join(stored.base.file);
  const isOwn = own && host.fs.stat(own).kind === "file" && isRemembered(host, "consented", own);
  const config = named ?? (isOwn ? own : undefined);
  if (config === undefined) return {};
  const project = readProject(host, { config, needsModel: false });
  refuseFaults(project);
  return project.config.models;
}

/** Returns the project of a side run, which has the roots, models and views of the `earlier` run, and its own `tables`. */
export function openSideProject(run: Run, tables: Partial<ConfigInput>, { model, config }: ModelChoice): Project {
  const earlier = allowOtherProvider(run, model);
  const { folder, stored } = earlier;
  const host = withRememberedEnv(earlier.host, stored);
  const base = findBase(folder, stored, config === undefined ? undefined : PurePath.of(config).parent);
  const live = findLiveModel(earlier);
  if (!model && !live && !host.env.ANCALAGON_MODEL)
    throw new UsageError("That run had no live model. Name one with --model NAME, or in the variable ANCALAGON_MODEL.");
  const models = { ...stored.config.models, ...(model !== undefined && readTodaysModels(earlier, base, config)) };
  // A view, as a map of a jar has for its base, is no folder in which a worker could start.
  const spawner = host.fs.stat(base).kind === "folder" ? undefined : { name: "inProcessSpawner" };
  // No table that names a module of the user's is kept.
  const own = { model: live, models, dispatcher: undefined, spawner, sandbox: undefined, ...tables };
  return readProject(host, { config: { ...stored.config, ...own }, base, model, needsModel: !live });
}

interface SideRun {
  readonly kind: string;
  readonly project: Project;
  readonly brief: RootTask;
  /** Writes the files that the run must start with. */
  readonly prepare?: (folder: RunFolder) => void;
}

/** Makes a side run of `earlier`, and returns its folder. It calls no model: `runToRest` continues it. */
export async function createSideRun(earlier: Run, { kind, project, brief, prepare }: SideRun): Promise<PurePath> {
  const { host } = earlier;
  refuseFaults(project, (await loadProject(project)).faults);
  const folder = makeRunFolder(project, nameSideRun(host, earlier.folder.dir, kind));
  using _lock = lockRun(folder);
  // Another process may have taken the same name.
  requireEmpty(folder);
  placeBus(folder, project.config);
  await using bus = await openRunBus(host, folder);
  await bus.migrate();
  host.fs.makeFolder(folder.paths.tasks);
  prepare?.(folder);
  // The config comes last, because it makes the folder a run.
  writeStoredConfig(folder, {
    ...makeStoredConfig(project, folder, brief),
    ...inheritFromRun(earlier, folder.dir),
  });
  return folder.dir;
}
