import { QueueName } from "@ancalagon/contracts";
import { readProject, refuseFaults } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { InvalidArgumentError, type Command } from "commander";
import * as v from "valibot";
import { catchInterrupts } from "../interrupts.ts";
import { command, ordinal, someText } from "../define-command.ts";
import { tell } from "../output/terminal.ts";

interface Flags {
  readonly config?: string;
  readonly queue?: readonly string[];
  readonly concurrency: number;
  readonly name?: string;
}

const STOPPING = "Taking no more jobs, and finishing those in hand. Press Ctrl-C again to kill them.";

function oneMoreQueue(text: string, earlier: readonly string[] = []): string[] {
  const parsed = v.safeParse(QueueName, text);
  if (parsed.success) return [...earlier, text];
  throw new InvalidArgumentError(`It ${parsed.issues[0].message}.`);
}

async function agentHost({ queue: queues, ...flags }: Flags): Promise<void> {
  const project = readProject(HOST, flags);
  refuseFaults(project);
  const { hostAgents } = await import("@ancalagon/spawner-bullmq");
  const [stop, kill] = [new AbortController(), new AbortController()];
  catchInterrupts(stop, kill, STOPPING);
  await hostAgents(HOST, {
    ...flags,
    config: project.config,
    queues,
    signal: stop.signal,
    kill: kill.signal,
    log: tell,
  });
}

export function addAgentHost(program: Command): void {
  command(program, "agent-host", "run attempts for supervisors on other machines", "agent-host --queue licensed")
    .option("--config <file>", "names the database and Redis (default: ./ancalagon.toml)", someText)
    .option("--queue <name>", 'a queue to serve; give it once for each (default: "default")', oneMoreQueue)
    .option("--concurrency <count>", "how many attempts of each queue run at once", ordinal, 4)
    .option("--name <text>", "what messages call this host (default: its name and process id)", someText)
    .action(agentHost);
}
