import { DamagedFile, type TaskState } from "@ancalagon/contracts";
import { errorCode } from "@ancalagon/fs";
import { lastReply } from "@ancalagon/transcript";
import { findCost } from "../attempt/meter.ts";
import type { Run } from "../contexts.ts";
import { findModelSettings } from "../project/models.ts";

async function restoreCalls({ bus, folder, project }: Run, { name, agent }: TaskState): Promise<void> {
  const { spec, transcript } = folder.task(name);
  const settings = findModelSettings(project.config, spec.read().role);
  if (!settings) return;
  const messages = transcript.read();
  const inherited = lastReply(messages.filter((message) => message.agent !== agent));
  // The attempt began by closing the call of the reply before it, in case that one's attempt was killed first.
  if (inherited?.usage) await bus.closeCall(inherited, inherited.usage, findCost(settings, inherited.usage));
  const restored = messages.flatMap((message) => {
    const usage = message.agent === agent && "usage" in message ? message.usage : undefined;
    return usage ? bus.restoreCall(message, settings.name, usage, findCost(settings, usage)) : [];
  });
  await Promise.all(restored);
}

/**
 * Counts the replies that were saved by the attempts that the last supervisor left running, even if they have been
 * cancelled since. A model call is not synced on the bus, so a loss of power can take it.
 * The end of an attempt is synced, and with it all of that attempt's calls.
 */
export async function restoreSpending(run: Run): Promise<void> {
  for (const task of await run.bus.tasks({ statuses: ["running", "cancelled"] })) {
    if (task.handle === undefined && task.status === "cancelled") continue;
    await restoreCalls(run, task).catch((error: unknown) => {
      // The task's next attempt meets the same damage and fails with its name, while the rest of the run goes on.
      if (!(error instanceof DamagedFile) && errorCode(error) !== "ENOENT") throw error;
    });
  }
}
