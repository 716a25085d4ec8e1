import { counted, gist } from "@ancalagon/contracts";
import { lookAtRun, nearby, reportOf, type Run } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import type { Command } from "commander";
import { commandOnRun, type RunFlags } from "../options.ts";
import { describeWaiting } from "../result.ts";
import { print, printJson } from "../terminal.ts";

async function status(run: Run, { json }: RunFlags): Promise<void> {
  const [states, totals, { waiting }] = [await run.bus.tasks(), await run.bus.totals(), await reportOf(run)];
  const tasks = states.map(({ id, name, parent, role, agent, status: state, summary }) => {
    return { id, name, parent, role, agent, status: state, summary };
  });
  if (json) return printJson({ run_dir: run.dir.text, tasks, totals, waiting });
  print(`${nearby(run.dir)}: ${counted(totals.calls, "model call")}, ${counted(totals.tokens, "token")}`);
  for (const task of tasks)
    print(`${task.id} ${task.name} (agent ${task.agent}) ${task.status} ${gist(task.summary, 80)}`);
  for (const entry of waiting) print(describeWaiting(entry));
}

export function addStatus(program: Command): void {
  commandOnRun(program, "status", "show a run's tasks, and what would move those that wait", "status --json")
    .option("--json", "print it as JSON")
    .action((flags: RunFlags) => lookAtRun(HOST, flags, (run) => status(run, flags)));
}
