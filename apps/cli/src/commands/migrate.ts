import { chooseRun, migrateRun, shortenPath } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import type { Command } from "commander";
import { commandOnRun, type RunFlags } from "../define-command.ts";
import { print, printJson } from "../output/terminal.ts";

async function migrate(flags: RunFlags): Promise<void> {
  const dir = chooseRun(HOST, flags);
  const applied = await migrateRun(HOST, dir);
  if (flags.json) printJson({ applied, run_dir: dir.text });
  else print(`${shortenPath(dir)} is up to date${applied.length > 0 ? `, after ${applied.join(", ")}` : ""}.`);
}

export function addMigrate(program: Command): void {
  commandOnRun(program, "migrate", "bring an older run's folder up to this version", "migrate --run-dir old-run")
    .option("--json", "print the steps taken as JSON")
    .action(migrate);
}
