import { isDeepStrictEqual } from "node:util";
import { UsageError } from "@ancalagon/config";
import { formatCount, inline, parseJson, ROOT, timestamp } from "@ancalagon/contracts";
import { PurePath, tryTo, type PathLike } from "@ancalagon/fs";
import { openRunFolder, wasMadeInPlace } from "@ancalagon/store";
import * as v from "valibot";
import { shortenPath } from "../commands.ts";
import type { Host, Project } from "../contexts.ts";
import { CONFIG_FILE, findConfigHere, readProject, type ProjectOptions } from "../project/read-project.ts";
import { isRemembered } from "../user-state.ts";
import { describeBase } from "./stored-config.ts";

/** Which run is meant: the one in `runDir`, or else the user's latest under the config's `home`. */
export interface RunChoice extends Pick<ProjectOptions, "config" | "base"> {
  readonly runDir?: PathLike;
}

/** The run folders that a choice could mean, oldest first. */
export interface FoundRuns {
  /** The latest of all, whoever's it is. */
  readonly latest: PurePath | undefined;
  readonly own: readonly PurePath[];
  /** Those that are not known to be this user's. A run names modules and files, so these open only when named. */
  readonly others: readonly PurePath[];
}

/** Returns the folder in which a project's runs live. */
export function locateRuns({ base, config }: Pick<Project, "base" | "config">): PurePath {
  return base.join(config.workspace.home, "runs");
}

/** Returns the name of a run that starts now. Names sort by time. */
export function nameRun({ clock }: Host): string {
  return `r_${timestamp(clock).slice(0, 19).replaceAll(/[-:]/g, "").replace("T", "-")}`;
}

const readStartFromName = ({ name }: PurePath) => /^r_\d{8}-\d{6}/.exec(name)?.[0] ?? "";

/** Returns whether a link would choose where the runs are, although with no config file the user has vouched for nothing. */
export function hasPlantedLink(project: Project): boolean {
  const { fs } = project.host;
  const runs = locateRuns(project);
  const unlinked = fs.realPath(runs.parent.parent).join(runs.parent.name, runs.name);
  return project.file === undefined && runs.parent.name === ".ancalagon" && !fs.realPath(runs).equals(unlinked);
}

function listRuns(project: Project): PurePath[] {
  const { fs } = project.host;
  const runs = fs.realPath(locateRuns(project));
  if (hasPlantedLink(project) || fs.stat(runs).kind !== "folder") return [];
  return fs
    .list(runs)
    .flatMap(({ name, kind }) => (kind === "folder" ? [runs.join(name)] : []))
    .filter((dir) => openRunFolder(fs, dir).isRun());
}

const RunIdentity = v.object({
  started: v.string(),
  base: v.object({ digest: v.string(), file: v.optional(v.string()) }),
  config: v.object({ roles: v.unknown() }),
});

/** Reads only what tells whose a run is. The run may be damaged, or of any format. */
function readIdentity({ fs }: Host, dir: PurePath): v.InferOutput<typeof RunIdentity> | undefined {
  const parsed = tryTo(() => parseJson(RunIdentity, fs.readBytes(openRunFolder(fs, dir).paths.config).toString()));
  return parsed?.kind === "valid" ? parsed.value : undefined;
}

/** Returns when a run says that it started, if it also says that it was made here with the roles of this config. */
function readClaimedStart(host: Host, project: Project, dir: PurePath): string | undefined {
  const identity =
    project.file === undefined || readStartFromName(dir) > nameRun(host) ? undefined : readIdentity(host, dir);
  if (identity?.base.digest !== describeBase(dir, project).digest) return undefined;
  const roles: unknown = JSON.parse(JSON.stringify(project.config.roles));
  return isDeepStrictEqual(identity.config.roles, roles) ? identity.started : undefined;
}

/**
 * A run that was not remembered is still the user's if it was really made here, with the roles of a config that they
 * consent to. A clone could bring many such runs to guess when it will be made, so one false claim rules out all of them.
 */
function pickOwn(host: Host, project: Project, dirs: readonly PurePath[]): PurePath[] {
  const { remembered = [], unknown = [] } = Object.groupBy(dirs, (dir) =>
    isRemembered(host, "started", dir) ? "remembered" : "unknown",
  );
  const claims = unknown.flatMap((dir) => {
    const started = readClaimedStart(host, project, dir);
    return started === undefined ? [] : [{ dir, started }];
  });
  const areTrue = claims.every(({ dir, started }) =>
    wasMadeInPlace(host.fs, openRunFolder(host.fs, dir).paths.task(ROOT), started),
  );
  return areTrue ? [...remembered, ...claims.map(({ dir }) => dir)] : remembered;
}

/** Looking for a run is no consent, so a config that merely lies here is not read. */
function findProjects(host: Host, choice: RunChoice): Project[] {
  const read = (config: RunChoice["config"]) => readProject(host, { config, base: choice.base, needsModel: false });
  if (choice.config !== undefined) return [read(choice.config)];
  const here = findConfigHere(host);
  const hasConsent = here !== undefined && isRemembered(host, "consented", here);
  return [read({}), ...(hasConsent ? [read(CONFIG_FILE)] : [])];
}

/** Finds the runs of the config that is named, or else those of this folder: its config's, and those of `ask`. */
export function findRuns(host: Host, choice: RunChoice): FoundRuns {
  const found = findProjects(host, choice).map((project) => ({ project, dirs: listRuns(project) }));
  const makeSortKey = (dir: PurePath) => `${readStartFromName(dir) === "" ? 0 : 1} ${dir.name}`;
  const all = [...new Map(found.flatMap(({ dirs }) => dirs).map((dir) => [dir.text, dir])).values()].toSorted((a, b) =>
    makeSortKey(a).localeCompare(makeSortKey(b), "en", { numeric: true }),
  );
  const own = new Set(found.flatMap(({ project, dirs }) => pickOwn(host, project, dirs)).map(({ text }) => text));
  return {
    latest: all.at(-1),
    own: all.filter(({ text }) => own.has(text)),
    others: all.filter(({ text }) => !own.has(text)),
  };
}

/** Returns the user's latest run of the very config that `options` mean, and so never one of `ask` in place of it. */
export function findLatestRun(host: Host, options: ProjectOptions): PurePath | undefined {
  const { file } = readProject(host, { ...options, model: undefined, needsModel: false });
  return findRuns(host, options).own.findLast((dir) => readIdentity(host, dir)?.base.file === file);
}

/** Says which runs were passed over, and how to open one. */
export function describeOthers({ others }: FoundRuns): string | undefined {
  const latest = others.at(-1);
  if (!latest) return undefined;
  return (
    `Passed over ${formatCount(others.length, "run")} not known to be yours, such as ${inline(shortenPath(latest))}. ` +
    "A run can name code to load, so such a one is opened only by --run-dir."
  );
}

/** Returns the folder of the run that is meant. */
export function chooseRun(host: Host, choice: RunChoice): PurePath {
  if (choice.runDir !== undefined) return host.fs.realPath(PurePath.of(choice.runDir));
  const found = findRuns(host, choice);
  const latest = found.own.at(-1);
  if (latest) return latest;
  const advice =
    "Start one with `ancalagon ask`, `ancalagon map --model NAME` or `ancalagon run`, or name one with --run-dir or its config with --config.";
  throw new UsageError(`There is no run of yours here. ${describeOthers(found) ?? advice}`);
}
