import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addAgentHost } from "./commands/agent-host.ts";
import { addAsk } from "./commands/ask.ts";
import { addBackground } from "./commands/background.ts";
import { addCheck } from "./commands/check.ts";
import { addCompaction } from "./commands/compact.ts";
import { addInit } from "./commands/set-up.ts";
import { addLooking } from "./commands/look.ts";
import { addMigrate } from "./commands/migrate.ts";
import { addRerunning } from "./commands/rerun.ts";
import { addRun } from "./commands/run.ts";
import { addSchema } from "./commands/schema.ts";
import { addSteering } from "./commands/steer.ts";
import { addVerify } from "./commands/verify.ts";

/** Every command and its flags. */
export const program = new Command("ancalagon")
  .description("Runs agents over code and data, and returns typed answers whose evidence is checked by code.")
  .version(manifest.version)
  .showHelpAfterError("Add --help to see how.")
  .exitOverride();

program.commandsGroup("Run:");
addAsk(program);
addRun(program);
program.commandsGroup("Set up:");
addInit(program);
addCheck(program);
addSchema(program);
addMigrate(program);
program.commandsGroup("Steer (these only record; a live supervisor or the next run acts):");
addSteering(program);
program.commandsGroup("Long runs:");
addCompaction(program);
addBackground(program);
addAgentHost(program);
program.commandsGroup("Look:");
addLooking(program);
addVerify(program);
program.commandsGroup("Rerun:");
addRerunning(program);
