import { formatCount, type ModelSettings } from "@ancalagon/contracts";
import { PurePath } from "@ancalagon/fs";
import {
  checkProject,
  chooseRun,
  collectTables,
  CONFIG_FILE,
  ConfigError,
  findModelSettings,
  isRemembered,
  makeConfigJsonSchema,
  migrateRun,
  probeModels,
  readProject,
  remember,
  resolveModelName,
  shortenPath,
  UsageError,
  type ProbedModel,
} from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { defineCommand, defineRunCommand, parseText, type RunFlags } from "../define-command.ts";
import { EXIT } from "../output/exit.ts";
import { makeStarterConfig, SCHEMA_FILE, STARTER_CONTRACTS } from "../output/starter.ts";
import { print, printJson, tell } from "../output/terminal.ts";

const USUAL_MODEL = "gpt-5-mini";

const makeSchema = () => makeConfigJsonSchema(collectTables(HOST));

function describeAccess({ base_url, api_key_env }: ModelSettings): string {
  if (base_url === undefined) return "Set OPENAI_API_KEY, or your server's base_url under [model].";
  return api_key_env === undefined ? `Start the server at ${base_url}.` : `Set ${api_key_env}.`;
}

function init(folder: string, { model = HOST.env.ANCALAGON_MODEL || USUAL_MODEL }: { model?: string }): void {
  const dir = PurePath.of(folder);
  const settings = resolveModelName(model, HOST.env);
  const files = [
    { path: dir.join(CONFIG_FILE), text: makeStarterConfig(settings) },
    { path: dir.join("contracts.ts"), text: STARTER_CONTRACTS },
    { path: dir.join(SCHEMA_FILE), text: `${JSON.stringify(makeSchema(), null, 2)}\n` },
  ];
  const taken = files.filter(({ path }) => HOST.fs.stat(path).kind !== "missing").map(({ path }) => shortenPath(path));
  if (taken.length > 0) {
    const advice = "Name another folder, as in: ancalagon init review";
    throw new UsageError(`Already there: ${taken.join(", ")}. Nothing was written. ${advice}`);
  }
  for (const { path, text } of files) HOST.fs.writeNew(path, text);
  const config = HOST.fs.realPath(dir).join(CONFIG_FILE);
  remember(HOST, "consented", config);
  print(`Wrote ${files.map(({ path }) => shortenPath(path)).join(", ")}.`);
  if (!isRemembered(HOST, "consented", config)) {
    tell(`Your state folder cannot be written, so give --config ${CONFIG_FILE} along with any --goal.`);
  }
  print(`${describeAccess(settings)} Then, in that folder: ancalagon run`);
}

function describeProbes(models: readonly ProbedModel[]): string {
  const lines = models.flatMap(({ table, model, findings }) => [
    `[${table}] ${model}:`,
    ...findings.map((each) => `  ${each.check.padEnd(12)}${each.verdict.padEnd(10)}${each.detail}`.trimEnd()),
  ]);
  return lines.join("\n") || "No role uses a model server, so none was called.";
}

async function check(flags: { config?: string; model?: string; live?: boolean; json?: boolean }): Promise<void> {
  try {
    await using project = readProject(HOST, flags);
    const { config, file = "The built-in investigator" } = project;
    const checked = await checkProject(project);
    const roles = [...checked.roles].map(([name, { profile, supply, tools }]) => ({
      name,
      profile: profile.name,
      model: supply.kind === "model" ? findModelSettings(config, config.roles[name] ?? {})?.name : undefined,
      tools: [...tools.keys()],
    }));
    const live = flags.live ? await probeModels(project, checked.roles) : undefined;
    const ok = !live?.some(({ findings }) => findings.some(({ verdict }) => verdict === "failed"));
    if (!ok) process.exitCode = EXIT.usage;
    if (flags.json) return printJson({ ok, faults: [], roles, live });

    print(`${file} is in order, with ${formatCount(roles.length, "role")}:`);
    for (const { name, profile, model = "no model", tools } of roles) {
      print(`  ${name} (${profile}, ${model}): ${tools.join(", ")}`);
    }
    if (!checked.rootTask) print("It has no goal, so give `run` one with --goal.");
    if (live) print(describeProbes(live));
  } catch (error) {
    if (flags.json && error instanceof ConfigError) printJson({ ok: false, faults: error.faults });
    throw error;
  }
}

async function migrate(flags: RunFlags): Promise<void> {
  const dir = chooseRun(HOST, flags);
  const applied = await migrateRun(HOST, dir);
  if (flags.json) printJson({ applied, run_dir: dir.text });
  else print(`${shortenPath(dir)} is up to date${applied.length > 0 ? `, after ${applied.join(", ")}` : ""}.`);
}

export const initCommand = defineCommand(
  "init",
  "write a config and a contracts file to start from",
  "--model some-model",
)
  .argument("[folder]", "where to write them", ".")
  .option("--model <name>", `the model to name in the config (default: ${USUAL_MODEL})`, parseText)
  .action(init);

export const setUpCommands = [
  defineCommand("check", "list every fault of a config, and start nothing", "--config review.toml")
    .option("--config <file>", "default: ./ancalagon.toml", parseText)
    .option("--model <name>", "in place of the config's model", parseText)
    .option("--live", "also make a small real call to each model, and say what works")
    .option("--json", "print the roles or the faults as JSON")
    .action(check),
  defineCommand("schema", "print the config's JSON Schema, for editors", "> ancalagon.schema.json").action(() =>
    printJson(makeSchema(), 2),
  ),
  defineRunCommand("migrate", "bring an older run's folder up to this version", "--run-dir old-run")
    .option("--json", "print the steps taken as JSON")
    .action(migrate),
];
