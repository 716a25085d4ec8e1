import { probe, serverModel, type Finding } from "@ancalagon/llm";
import type { Checked } from "./check.ts";
import type { Host } from "../host.ts";
import { settingsFor } from "./models.ts";

/** What a live call showed of the model that the config's `table` describes. */
export interface Probed {
  readonly table: string;
  readonly model: string;
  readonly findings: readonly Finding[];
}

/** Makes a small real call to each server model that some role uses. A person is waiting, so it is retried only once. */
export function probeModels(host: Host, { roles, project: { config } }: Checked): Promise<Probed[]> {
  const users = Object.entries(config.roles).filter(([name]) => roles.get(name)?.supply.kind === "model");
  const names = new Set(users.map(([, role]) => role.model));
  return Promise.all(
    [...names].flatMap((model) => {
      const settings = settingsFor(config, { model });
      if (!settings || settings.recording !== undefined) return [];
      const table = model === undefined ? "model" : `models.${model}`;
      const found = probe(serverModel({ ...settings, max_retries: 1 }, host));
      return [found.then((findings) => ({ table, model: settings.name, findings }))];
    }),
  );
}
