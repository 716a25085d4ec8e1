import { counted } from "@ancalagon/contracts";
import { check, ConfigError, settingsFor, type Checked } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import type { Command } from "commander";
import { command, someText } from "../options.ts";
import { print, printJson } from "../terminal.ts";

interface Flags {
  readonly config?: string;
  readonly model?: string;
  readonly json?: boolean;
}

function rolesIn({ roles, project: { config } }: Checked) {
  return [...roles].map(([name, { profile, supply, tools }]) => ({
    name,
    profile: profile.constructor.name,
    model: supply.kind === "model" ? settingsFor(config, config.roles[name] ?? {})?.name : undefined,
    tools: [...tools.keys()],
  }));
}

function describe(checked: Checked): string {
  const roles = rolesIn(checked);
  return [
    `${checked.project.file ?? "The built-in investigator"} is in order, with ${counted(roles.length, "role")}:`,
    ...roles.map(
      ({ name, profile, model, tools }) => `  ${name} (${profile}, ${model ?? "no model"}): ${tools.join(", ")}`,
    ),
    ...(checked.brief ? [] : ["It has no goal, so give `run` one with --goal."]),
  ].join("\n");
}

async function checkConfig(flags: Flags): Promise<void> {
  try {
    const checked = await check(HOST, flags);
    if (flags.json) printJson({ ok: true, faults: [], roles: rolesIn(checked) });
    else print(describe(checked));
  } catch (error) {
    if (flags.json && error instanceof ConfigError) printJson({ ok: false, faults: error.faults });
    throw error;
  }
}

export function addCheck(program: Command): void {
  command(program, "check", "list every fault of a config, and start nothing", "check --config review.toml")
    .option("--config <file>", "default: ./ancalagon.toml", someText)
    .option("--model <name>", "in place of the config's model", someText)
    .option("--json", "print the roles or the faults as JSON")
    .action(checkConfig);
}
