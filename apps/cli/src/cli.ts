import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { agentHostCommand } from "./commands/agent-host.ts";
import { askCommand } from "./commands/ask.ts";
import { auditCommand } from "./commands/audit.ts";
import { backgroundCommands } from "./commands/background.ts";
import { compactCommands } from "./commands/compact.ts";
import { exportCommand, reportCommand } from "./commands/hand-over.ts";
import { lookCommands } from "./commands/look.ts";
import { mapCommand } from "./commands/map.ts";
import { mcpCommand } from "./commands/mcp.ts";
import { rerunCommands } from "./commands/rerun.ts";
import { runCommand } from "./commands/run.ts";
import { initCommand, setUpCommands } from "./commands/set-up.ts";
import { steerCommands } from "./commands/steer.ts";
import { verifyCommand } from "./commands/verify.ts";

/** Every start loads all of these, so a command imports an add-on only once it runs. */
const COMMANDS_BY_HEADING = {
  "Start here:": [mapCommand, askCommand, reportCommand, initCommand, runCommand],
  "Check an answer, and hand it over:": [verifyCommand, auditCommand, exportCommand],
  "Set up:": [mcpCommand, ...setUpCommands],
  "Look into a run:": lookCommands,
  "Steer (these only record; a live supervisor or the next run acts):": steerCommands,
  "Rerun:": rerunCommands,
  "Long runs:": [...compactCommands, ...backgroundCommands, agentHostCommand],
};

export const program = new Command("ancalagon")
  .description("Runs agents over code and data, and returns typed answers whose evidence is checked by code.")
  .version(manifest.version)
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .showHelpAfterError("Add --help to see how.")
  .exitOverride();

for (const [heading, commands] of Object.entries(COMMANDS_BY_HEADING)) {
  for (const command of commands) program.addCommand(command.copyInheritedSettings(program).helpGroup(heading));
}
