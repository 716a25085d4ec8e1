import { isDeepStrictEqual } from "node:util";
import { Config, parseConfig, UsageError } from "@ancalagon/config";
import { timestamp } from "@ancalagon/contracts";
import type { RunFolder } from "@ancalagon/store";
import * as v from "valibot";
import type { Project, Run } from "../contexts.ts";
import { collectTables } from "../host.ts";
import { withModel } from "../project/model-option.ts";
import { findDefaultAddress, withRememberedEnv } from "../project/models.ts";
import { openProject } from "../project/project.ts";
import { describeBase, findBase, listLogs, type Pins, type StoredConfig } from "./stored-config.ts";

/** What a continued run takes from a config that is named again. Its roles and roots stay as they were. */
const AMENDABLE = ["limits", "model", "models", "dispatcher"] as const;

/** Refuses a new goal for an old run, whose answer would pass for an answer to it. */
export function requireSameGoal({ dir }: RunFolder, stored: StoredConfig, goal: string | undefined): void {
  if (goal === undefined || goal.trim() === stored.brief.goal) return;
  throw new UsageError(
    `The run in ${dir.text} has another goal. Steer it with \`ancalagon note\`, or start a new run in another folder.`,
  );
}

/** Opens a run's stored config afresh, with `model` in place of its own, and with the amendable tables of `given`. */
export function reopenProject({ host, folder, stored }: Run, model?: string, given?: Project): Project {
  const config = given
    ? { ...stored.config, ...Object.fromEntries(AMENDABLE.map((key) => [key, given.config[key]])) }
    : withModel(stored.config, model, withRememberedEnv(host, stored).env);
  // The run may have been made with add-ons that this host lacks, and their tables are no fault of the user's.
  const kept = Object.keys(config).flatMap((key) => (key in Config.entries ? [] : [[key, v.unknown()] as const]));
  return openProject(host, {
    ...parseConfig(config, { ...Object.fromEntries(kept), ...collectTables(host) }),
    base: findBase(folder, stored, given?.base),
    file: stored.base.file,
    source: given?.source ?? "This run's stored config",
  });
}

/** Returns the run's stored config as it is under `project`, with a record of each thing that differs. */
export function amendStoredConfig({ host, folder, stored }: Run, project: Project, modules: Pins): StoredConfig {
  const { config } = project;
  const address = findDefaultAddress(project) ?? stored.default_base_url;
  const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));
  const changes = [
    ...AMENDABLE.map((key) => ({ key, from: stored.config[key], to: config[key] })),
    { key: "default_base_url", from: stored.default_base_url, to: address },
    { key: "modules", from: stored.modules, to: modules },
  ]
    .filter(({ from, to }) => !isDeepStrictEqual(asJson(from), asJson(to)))
    .map((change) => ({ ts: timestamp(host.clock), ...change }));
  return {
    ...stored,
    base: describeBase(folder.dir, project),
    config,
    default_base_url: address,
    logs: listLogs(folder, stored.logs),
    modules,
    changes: [...stored.changes, ...changes],
  };
}
