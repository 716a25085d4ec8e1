import { counted } from "@ancalagon/contracts";
import {
  checkProject,
  ConfigError,
  findModelSettings,
  probeModels,
  readProject,
  type ProbedModel,
  type Project,
} from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import type { Command } from "commander";
import { command, someText } from "../define-command.ts";
import { EXIT } from "../output/exit.ts";
import { print, printJson } from "../output/terminal.ts";

interface Flags {
  readonly config?: string;
  readonly model?: string;
  readonly live?: boolean;
  readonly json?: boolean;
}

type CheckedProject = Awaited<ReturnType<typeof checkProject>>;

function rolesIn({ config }: Project, { roles }: CheckedProject) {
  return [...roles].map(([name, { profile, supply, tools }]) => ({
    name,
    profile: profile.name,
    model: supply.kind === "model" ? findModelSettings(config, config.roles[name] ?? {})?.name : undefined,
    tools: [...tools.keys()],
  }));
}

function describe(project: Project, checked: CheckedProject): string {
  const roles = rolesIn(project, checked);
  return [
    `${project.file ?? "The built-in investigator"} is in order, with ${counted(roles.length, "role")}:`,
    ...roles.map(
      ({ name, profile, model, tools }) => `  ${name} (${profile}, ${model ?? "no model"}): ${tools.join(", ")}`,
    ),
    ...(checked.rootTask ? [] : ["It has no goal, so give `run` one with --goal."]),
  ].join("\n");
}

function describeLive(models: readonly ProbedModel[]): string {
  const lines = models.flatMap(({ table, model, findings }) => [
    `[${table}] ${model}:`,
    ...findings.map((each) => `  ${each.check.padEnd(12)}${each.verdict.padEnd(10)}${each.detail}`.trimEnd()),
  ]);
  return lines.join("\n") || "No role uses a model server, so none was called.";
}

async function checkConfig(flags: Flags): Promise<void> {
  try {
    await using project = readProject(HOST, flags);
    const checked = await checkProject(project);
    const live = flags.live ? await probeModels(project, checked.roles) : undefined;
    const ok = !live?.some(({ findings }) => findings.some(({ verdict }) => verdict === "failed"));
    if (flags.json) printJson({ ok, faults: [], roles: rolesIn(project, checked), live });
    else print(live ? `${describe(project, checked)}\n${describeLive(live)}` : describe(project, checked));
    if (!ok) process.exitCode = EXIT.usage;
  } catch (error) {
    if (flags.json && error instanceof ConfigError) printJson({ ok: false, faults: error.faults });
    throw error;
  }
}

export function addCheck(program: Command): void {
  command(program, "check", "list every fault of a config, and start nothing", "check --config review.toml")
    .option("--config <file>", "default: ./ancalagon.toml", someText)
    .option("--model <name>", "in place of the config's model", someText)
    .option("--live", "also make a small real call to each model, and say what works")
    .option("--json", "print the roles or the faults as JSON")
    .action(checkConfig);
}
