import type { MapOptions } from "@ancalagon/map";
import { HOST } from "@ancalagon/worker";
import { defineCommand, parseText } from "../define-command.ts";
import { describeMap } from "../output/map-summary.ts";
import { showProgressBar } from "../output/progress.ts";
import { print, printJson } from "../output/terminal.ts";

async function map(folder: string | undefined, { json, ...flags }: MapOptions & { json?: boolean }): Promise<void> {
  const { mapFolder, summarize } = await import("@ancalagon/map");
  const bar = await showProgressBar("Parsing", "Resolving references");
  const summary = summarize(await mapFolder(HOST, { ...flags, folder, onProgress: bar.update }).finally(bar.end));
  if (json) printJson(summary);
  else print(...describeMap(summary));
}

export const mapCommand = defineCommand(
  "map",
  "write a folder's files, symbols and references to map.json, with no model",
  "path/to/code",
)
  .argument("[folder]", "what to map (default: the current folder). No config in it is read", parseText)
  .option("--output <folder>", "where the map goes (default: ./ancalagon-map)", parseText)
  .option("--exclude <glob>", "leave out these paths; may be repeated", (glob, globs?: string[]) => [
    ...(globs ?? []),
    parseText(glob),
  ])
  .option("--encoding <name>", "how the files are encoded (default: utf-8)", parseText)
  .option("--config <file>", "take exclude, encoding and line rules from this config", parseText)
  .option("--json", "print the summary as one JSON object")
  .action(map);
