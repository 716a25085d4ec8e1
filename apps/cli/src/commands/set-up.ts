import { PurePath } from "@ancalagon/fs";
import {
  collectTables,
  CONFIG_FILE,
  isRemembered,
  makeConfigJsonSchema,
  remember,
  shortenPath,
  UsageError,
} from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import type { Command } from "commander";
import { command, someText } from "../define-command.ts";
import { SCHEMA_FILE, STARTER_CONTRACTS, starterConfig } from "../output/starter.ts";
import { print, tell } from "../output/terminal.ts";

const USUAL_MODEL = "gpt-5-mini";

function init(folder: string, { model = HOST.env.ANCALAGON_MODEL || USUAL_MODEL }: { model?: string }): void {
  const files = [
    { path: PurePath.of(folder).join(CONFIG_FILE), text: starterConfig(model) },
    { path: PurePath.of(folder).join("contracts.ts"), text: STARTER_CONTRACTS },
    {
      path: PurePath.of(folder).join(SCHEMA_FILE),
      text: `${JSON.stringify(makeConfigJsonSchema(collectTables(HOST)), null, 2)}\n`,
    },
  ];
  const taken = files.filter(({ path }) => HOST.fs.stat(path).kind !== "missing").map(({ path }) => shortenPath(path));
  if (taken.length > 0)
    throw new UsageError(
      `Already there: ${taken.join(", ")}. Nothing was written. Name another folder, as in: ancalagon init review`,
    );
  for (const { path, text } of files) HOST.fs.writeNew(path, text);
  const config = HOST.fs.realPath(PurePath.of(folder)).join(CONFIG_FILE);
  remember(HOST, "consented", config);
  print(`Wrote ${files.map(({ path }) => shortenPath(path)).join(", ")}.`);
  if (!isRemembered(HOST, "consented", config)) {
    tell(`Your state folder cannot be written, so give --config ${CONFIG_FILE} along with any --goal.`);
  }
  print("Set OPENAI_API_KEY, or your server's base_url under [model]. Then, in that folder: ancalagon run");
}

export function addInit(program: Command): void {
  command(program, "init", "write a small config and contracts file to start from", "init --model some-model")
    .argument("[folder]", "where to write them", ".")
    .option("--model <name>", `the model to name in the config (default: ${USUAL_MODEL})`, someText)
    .action(init);
}
