import { isDeepStrictEqual } from "node:util";
import { parseConfig, UsageError, type Config } from "@ancalagon/config";
import { timestamp } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { refuseFaults } from "../project/check.ts";
import type { Host } from "../host.ts";
import { readProject, withModel, type Project, type ProjectOptions } from "../project/read-project.ts";
import { baseRecord, findBase, listLogs, type StoredConfig } from "./stored-config.ts";

/** What a continued run takes from a config that is named again. Its roles and roots stay as they were. */
const AMENDABLE = ["limits", "model", "models", "dispatcher"] as const;

/** Refuses a new goal for an old run, whose answer would pass for an answer to it. */
export function requireSameGoal(dir: PurePath, stored: StoredConfig, goal: string | undefined): void {
  if (goal === undefined || goal.trim() === stored.brief.goal) return;
  throw new UsageError(
    `The run in ${dir.text} has another goal. Steer it with \`ancalagon note\`, or start a new run in another folder.`,
  );
}

/** The config to go on with: the stored one, with whatever the operator now says of limits, models and the dispatcher. */
export function continuedProject(host: Host, dir: PurePath, stored: StoredConfig, options: ProjectOptions): Project {
  const given = options.config === undefined ? undefined : readProject(host, options);
  if (given) refuseFaults(given, []);
  const config = given
    ? { ...stored.config, ...Object.fromEntries(AMENDABLE.map((key) => [key, given.config[key]])) }
    : withModel(stored.config, options.model);
  return {
    ...parseConfig(config),
    base: findBase(host.fs, dir, stored, given?.base),
    file: stored.base.file,
    source: given?.source ?? "This run's stored config",
  };
}

/** OPENAI_BASE_URL, if any of the config's models goes by it. */
export function defaultAddress({ env }: Host, { model, models }: Config): string | undefined {
  const isUsed = [model, ...Object.values(models)].some((settings) => settings && settings.base_url === undefined);
  const url = isUsed ? URL.parse(env.OPENAI_BASE_URL ?? "") : null;
  return url ? url.origin + url.pathname : undefined;
}

/** `stored` as it is from now on, with a record of each thing that differs. */
export function amended(
  host: Host,
  dir: PurePath,
  stored: StoredConfig,
  now: Project & Pick<StoredConfig, "modules">,
): StoredConfig {
  const { config, modules } = now;
  const address = defaultAddress(host, config) ?? stored.default_base_url;
  const json = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));
  const changes = [
    ...AMENDABLE.map((key) => ({ key, from: stored.config[key], to: config[key] })),
    { key: "default_base_url", from: stored.default_base_url, to: address },
    { key: "modules", from: stored.modules, to: modules },
  ]
    .filter(({ from, to }) => !isDeepStrictEqual(json(from), json(to)))
    .map((change) => ({ ts: timestamp(host.clock), ...change }));
  return {
    ...stored,
    base: baseRecord(dir, now.base, now.file),
    config,
    default_base_url: address,
    logs: listLogs(host.fs, dir, stored.logs),
    modules,
    changes: [...stored.changes, ...changes],
  };
}
