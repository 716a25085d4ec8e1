import { formatCount, inline } from "@ancalagon/contracts";
import { PurePath } from "@ancalagon/fs";
import { describeCaveats, openRun, readCaveats, shortenPath, UsageError, type Run } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { Option } from "commander";
import { defineRunCommand, parseText, type RunFlags } from "../define-command.ts";
import { print, printJson, tell } from "../output/terminal.ts";

const FORMATS = ["json", "csv", "xlsx", "md"] as const;
type Format = (typeof FORMATS)[number];

type OutputFlags = RunFlags & { output?: string; title?: string; transcripts?: boolean };
type ExportFlags = OutputFlags & { format?: Format };

/** CSV has no place for a caveat, so a folder of it gets this file while the answer has one. */
const CAVEATS_FILE = "ancalagon-caveats.txt";

const MOST_NAMED = 10;

/** Writes a file that the user asked for, unless that would replace one of the run's own. */
function save({ folder: { fs, dir } }: Run, name: string | undefined, content: string | Uint8Array): PurePath {
  // A link is followed only where the user named it. One that merely lies beside the run is replaced.
  const path = name === undefined ? dir.parent.join(`${dir.name}.html`) : fs.realPath(PurePath.of(name));
  const { kind } = fs.stat(path);
  if (kind === "folder" || kind === "other")
    throw new UsageError(`--output: ${shortenPath(path)} is not a file. Name one.`);
  if (path.isWithin(dir) && kind === "file" && ![".html", ".xlsx", ".md"].includes(path.suffix)) {
    throw new UsageError(`--output: ${name} is one of the run's own files. Name another.`);
  }
  fs.write(path, content);
  return path;
}

async function writeReport(flags: OutputFlags): Promise<void> {
  const { reportOn } = await import("@ancalagon/inspect");
  await using run = await openRun(HOST, flags, "look");
  const path = save(run, flags.output, await reportOn(run, flags));
  const caveats = await readCaveats(run);
  tell(...describeCaveats(caveats));
  if (flags.json) printJson({ ...caveats, run_dir: run.folder.dir.text, output: path.text });
  else print(shortenPath(path));
}

/** Returns the byte order mark and the first title with which a table's CSV starts. A table with no rows has no title. */
const readOpening = (csv: string) => /^\uFEFF("[^"]*"|$)/.exec(csv)?.[0];

/** The answer chooses these names, not the user, so a file is replaced only if it starts as the new one does. */
function requireReplaceable({ folder: { fs } }: Run, path: PurePath, content: string): void {
  const { kind, size } = fs.stat(path);
  if (kind === "missing") return;
  const start = kind === "file" ? fs.readBytes(path, { offset: 0, length: Math.min(size, 4096) }).toString() : "";
  const [old = "none", fresh = ""] = [readOpening(start), readOpening(content)];
  if (old.startsWith(fresh) || fresh.startsWith(old)) return;
  throw new UsageError(
    `--output: ${shortenPath(path)} is there, and is no export of this table. Move it, or name another folder.`,
  );
}

async function saveCsv(run: Run, flags: ExportFlags, output: string, caveats: readonly string[]): Promise<void> {
  const { exportCsv } = await import("@ancalagon/inspect");
  const { fs } = run.folder;
  const folder = fs.realPath(PurePath.of(output));
  if (!["folder", "missing"].includes(fs.stat(folder).kind)) {
    throw new UsageError(
      `--output: ${shortenPath(folder)} is not a folder. CSV is written as one file for each table.`,
    );
  }
  const { files, omitted } = await exportCsv(run, flags);
  if (files.length === 0)
    throw new UsageError("The answer has no list of records. --format md or xlsx holds any answer.");
  for (const { name, content } of files) requireReplaceable(run, folder.join(name), content);
  const caveatsFile = folder.join(CAVEATS_FILE);
  if (caveats.length > 0) fs.write(caveatsFile, `${caveats.join("\n")}\n`);
  for (const { name, content } of files) {
    fs.write(folder.join(name), content);
    tell(`Wrote ${shortenPath(folder.join(name))}`);
  }
  if (caveats.length === 0 && fs.stat(caveatsFile).kind === "file") fs.remove(caveatsFile);
  if (omitted.length === 0) return;
  const names = omitted.slice(0, MOST_NAMED).map(inline).join(", ") + (omitted.length > MOST_NAMED ? ", …" : "");
  tell(
    `Left out ${formatCount(omitted.length, "field")} that no table holds: ${names}. --format xlsx and md have all.`,
  );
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
  const { exportMarkdown, exportRun, exportWorkbook } = await import("@ancalagon/inspect");
  const [format, { output }] = [chooseFormat(flags), flags];
  await using run = await openRun(HOST, flags, "look");
  const caveats = describeCaveats(await readCaveats(run));
  tell(...caveats);
  const saveFile = (content: string | Uint8Array) => tell(`Wrote ${shortenPath(save(run, output, content))}`);
  if (format === "json" || format === "md") {
    const text =
      format === "md" ? await exportMarkdown(run, flags) : `${JSON.stringify(await exportRun(run, flags), null, 2)}\n`;
    return output === undefined ? print(text.slice(0, -1)) : saveFile(text);
  }
  if (output === undefined) {
    throw new UsageError(
      `--format ${format} needs --output, with ${format === "csv" ? "a folder" : "a file"} to write.`,
    );
  }
  if (format === "csv") await saveCsv(run, flags, output, caveats);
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
