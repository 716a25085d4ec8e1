import { formatCount, inline } from "@ancalagon/contracts";
import { PurePath } from "@ancalagon/fs";
import type { exportCsv } from "@ancalagon/inspect";
import { shortenPath, UsageError, type Run } from "@ancalagon/runtime";
import { tell } from "./terminal.ts";

/** CSV has no place for a caveat, so a folder of it gets this file while the answer has one. */
const CAVEATS_FILE = "ancalagon-caveats.txt";

const MOST_NAMED = 10;

/** Writes a file that the user asked for, unless that would replace one of the run's own. */
export function save({ folder: { fs, dir } }: Run, name: string | undefined, content: string | Uint8Array): PurePath {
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

/** Writes an answer's tables into a folder, and says what they leave out. */
export function saveCsv(
  run: Run,
  output: string,
  { files, omitted }: Awaited<ReturnType<typeof exportCsv>>,
  caveats: readonly string[],
): void {
  const { fs } = run.folder;
  const folder = fs.realPath(PurePath.of(output));
  if (!["folder", "missing"].includes(fs.stat(folder).kind)) {
    throw new UsageError(
      `--output: ${shortenPath(folder)} is not a folder. CSV is written as one file for each table.`,
    );
  }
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
