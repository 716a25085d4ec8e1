import { probe, serverModel } from "@ancalagon/llm";
import type { Role } from "@ancalagon/profiles";
import type { Project } from "../contexts.ts";
import { findModelSettings } from "./models.ts";

/** What a live call showed of the model that the config's `table` describes. */
export interface ProbedModel {
  readonly table: string;
  readonly model: string;
  readonly findings: Awaited<ReturnType<typeof probe>>;
}

/** Makes a small real call to each server model that some role uses. A person is waiting, so it is retried only once. */
export function probeModels({ host, config }: Project, roles: ReadonlyMap<string, Role>): Promise<ProbedModel[]> {
  const users = Object.entries(config.roles).filter(([name]) => roles.get(name)?.supply.kind === "model");
  const names = new Set(users.map(([, role]) => role.model));
  return Promise.all(
    [...names].flatMap((model) => {
      const settings = findModelSettings(config, { model });
      if (!settings || settings.recording !== undefined) return [];
      const table = model === undefined ? "model" : `models.${model}`;
      const found = probe(serverModel({ ...settings, max_retries: 1 }, host));
      return [found.then((findings) => ({ table, model: settings.name, findings }))];
    }),
  );
}
