import { PurePath } from "@ancalagon/fs";
import { describeCaveats, openRun, readCaveats, shortenPath, UsageError } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { Option } from "commander";
import { defineRunCommand, parseText, type RunFlags } from "../define-command.ts";
import { save, saveCsv } from "../output/save.ts";
import { print, printJson, tell } from "../output/terminal.ts";

const FORMATS = ["json", "csv", "xlsx", "md"] as const;
type Format = (typeof FORMATS)[number];

type OutputFlags = RunFlags & { output?: string; title?: string; transcripts?: boolean };
type ExportFlags = OutputFlags & { format?: Format };

async function writeReport(flags: OutputFlags): Promise<void> {
  const { reportOn } = await import("@ancalagon/inspect");
  await using run = await openRun(HOST, flags, "look");
  const path = save(run, flags.output, await reportOn(run, flags));
  const caveats = await readCaveats(run);
  tell(...describeCaveats(caveats));
  if (flags.json) printJson({ ...caveats, run_dir: run.folder.dir.text, output: path.text });
  else print(shortenPath(path));
}

/** With no `--format`, the output's extension decides. Throws if the other flags do not go with the format. */
function chooseFormat({ format, output, json, transcripts, title }: ExportFlags): Format {
  const suffix = output === undefined || json ? "" : PurePath.of(output).suffix.toLowerCase();
  const chosen = format ?? FORMATS.find((name) => suffix === `.${name}`) ?? "json";
  if (chosen !== "json" && (json || transcripts)) {
    throw new UsageError(`${json ? "--json" : "--transcripts"} is only for JSON, and the format is ${chosen}.`);
  }
  if (title !== undefined && (chosen === "json" || chosen === "csv"))
    throw new UsageError("--title is only for xlsx and md.");
  return chosen;
}

async function exportAnswer(flags: ExportFlags): Promise<void> {
  const { exportCsv, exportMarkdown, exportRun, exportWorkbook } = await import("@ancalagon/inspect");
  const [format, { output }] = [chooseFormat(flags), flags];
  await using run = await openRun(HOST, flags, "look");
  const caveats = describeCaveats(await readCaveats(run));
  tell(...caveats);
  const saveFile = (content: string | Uint8Array) => tell(`Wrote ${shortenPath(save(run, output, content))}`);
  if (format === "json" || format === "md") {
    const text =
      format === "md"
        ? (await exportMarkdown(run, flags)).trimEnd()
        : JSON.stringify(await exportRun(run, flags), null, 2);
    return output === undefined ? print(text) : saveFile(`${text}\n`);
  }
  if (output === undefined) {
    throw new UsageError(
      `--format ${format} needs --output, with ${format === "csv" ? "a folder" : "a file"} to write.`,
    );
  }
  if (format === "csv") saveCsv(run, output, await exportCsv(run, flags), caveats);
  else saveFile(await exportWorkbook(run, flags));
}

export const reportCommand = defineRunCommand("report", "write the run as one HTML file", "--output review.html")
  .option("--output <file>", "where to write it (default: beside the run's folder)", parseText)
  .option("--title <text>", "its heading (default: the run's goal)", parseText)
  .option("--no-transcripts", "leave the transcripts out, and the source that they hold")
  .option("--json", "print where it is as JSON")
  .action(writeReport);

export const exportCommand = defineRunCommand(
  "export",
  "write the answer as JSON, CSV, a workbook or Markdown",
  "--format xlsx --output answer.xlsx",
)
  .addOption(new Option("--format <format>", "default: by the output's extension, or else json").choices(FORMATS))
  .option("--output <path>", "the file to write, or for csv the folder (default: print json or md)", parseText)
  .option("--title <text>", "for xlsx and md, the heading (default: the run's goal)", parseText)
  .option("--transcripts", "for json, add the transcripts, which hold the source that was read")
  .option("--json", "the same as --format json")
  .action(exportAnswer);
