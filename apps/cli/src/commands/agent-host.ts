import { QueueName } from "@ancalagon/contracts";
import { readProject, refuseFaults } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { InvalidArgumentError } from "commander";
import * as v from "valibot";
import { defineCommand, parseOrdinal, parseText } from "../define-command.ts";
import { createInterrupts } from "../interrupts.ts";
import { tell } from "../output/terminal.ts";

function addQueue(text: string, earlier: readonly string[] = []): string[] {
  const parsed = v.safeParse(QueueName, text);
  if (parsed.success) return [...earlier, text];
  throw new InvalidArgumentError(`It ${parsed.issues[0].message}.`);
}

async function serveQueues(flags: { config?: string; queue?: string[]; concurrency: number; name?: string }) {
  const project = readProject(HOST, flags);
  refuseFaults(project);
  const { hostAgents } = await import("@ancalagon/spawner-bullmq");
  const interrupts = createInterrupts(
    "Taking no more jobs, and finishing those in hand. Press Ctrl-C again to kill them.",
  );
  interrupts.listen();
  await hostAgents(HOST, { ...flags, ...interrupts.signals, config: project.config, queues: flags.queue, log: tell });
}

export const agentHostCommand = defineCommand(
  "agent-host",
  "run attempts for supervisors on other machines",
  "--queue licensed",
)
  .option("--config <file>", "names the database and Redis (default: ./ancalagon.toml)", parseText)
  .option("--queue <name>", 'a queue to serve; give it once for each (default: "default")', addQueue)
  .option("--concurrency <count>", "how many attempts of each queue run at once", parseOrdinal, 4)
  .option("--name <text>", "what messages call this host (default: its name and process id)", parseText)
  .action(serveQueues);
