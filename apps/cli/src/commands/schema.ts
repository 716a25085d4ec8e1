import { collectTables, makeConfigJsonSchema } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import type { Command } from "commander";
import { command } from "../define-command.ts";
import { printJson } from "../output/terminal.ts";

export function addSchema(program: Command): void {
  command(program, "schema", "print the config's JSON Schema, for editors", "schema > ancalagon.schema.json").action(
    () => printJson(makeConfigJsonSchema(collectTables(HOST)), 2),
  );
}
