import { counted } from "@ancalagon/contracts";
import { codeOf } from "@ancalagon/fs";
import {
  decodeFile,
  defineTool,
  describeMisread,
  describeSkipped,
  Encoding,
  recordSearch,
  survey,
  Where,
} from "@ancalagon/tools";
import type { Misread, Place, Skipped, ToolContext } from "@ancalagon/tools";
import * as v from "valibot";

const SECONDS = 60;
const MOST_ROWS = 20;
const MOST_BYTES = 64 * 2 ** 20;

interface Measured {
  readonly path: string;
  readonly extension: string;
  /** The folder directly below the place that was asked about. */
  readonly folder: string;
  readonly lines: number;
  readonly blank: number;
  readonly bytes: number;
  readonly misread: readonly Misread[];
}

function countLines(text: string) {
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  return { lines: lines.length, blank: lines.filter((line) => line.trim() === "").length };
}

async function measure(
  { workspace }: ToolContext,
  top: Place,
  file: Place,
  encoding?: string | null,
): Promise<Measured | Skipped> {
  const path = file.shown;
  if (file.stat.size > MOST_BYTES) return { path, why: "larger than 64 MiB" };
  try {
    const { text, misread } = await decodeFile(workspace, file, encoding);
    const [below, deeper] = file.real.relativeTo(top.real).split("/");
    const folder = deeper ? `${top.shown}/${below}`.replace(/^\.\//, "") : top.shown;
    const suffix = file.real.suffix.toLowerCase() || "(none)";
    const counts = text.includes("\0")
      ? { extension: `${suffix} (binary)`, lines: 0, blank: 0, misread: [] }
      : { extension: suffix, ...countLines(text), misread };
    return { path, folder, bytes: file.stat.size, ...counts };
  } catch (error) {
    if (["EACCES", "ENOENT", "ELOOP"].includes(codeOf(error))) return { path, why: "unreadable" };
    throw error;
  }
}

function rowFor(label: string, files: readonly Measured[]): [string, number, number, number, number] {
  const sum = (key: "lines" | "blank" | "bytes") => files.reduce((total, file) => total + file[key], 0);
  return [label, files.length, sum("lines"), sum("blank"), sum("bytes")];
}

function table(files: readonly Measured[], by: "extension" | "folder" | "path", most = MOST_ROWS): string {
  const rows = [...Map.groupBy(files, (file) => file[by])].map(([label, group]) => rowFor(label, group));
  const shown = rows.toSorted((a, b) => b[2] - a[2] || b[4] - a[4]).slice(0, most);
  const more = rows.length > most ? [`[and ${rows.length - most} more]`] : [];
  return [`${by}\tfiles\tlines\tblank\tbytes`, ...shown.map((row) => row.join("\t")), ...more].join("\n");
}

export const codeStats = defineTool({
  name: "code_stats",
  description:
    "Count files, lines and bytes by extension and by folder, and name the longest files. A good first look.",
  effect: "none",
  input: v.object({ ...Where.entries, encoding: Encoding }),
  async run(args, ctx) {
    const deadline = performance.now() + SECONDS * 1000;
    const surveys = survey(ctx.workspace, args);
    const results: (Measured | Skipped)[] = surveys.flatMap(({ skipped }) => skipped);
    for (const { place, files } of surveys) {
      for (const file of files) {
        const isLate = performance.now() > deadline;
        results.push(
          isLate
            ? { path: file.shown, why: `out of time after ${SECONDS} s` }
            : await measure(ctx, place, file, args.encoding),
        );
      }
    }
    const files = results.filter((result) => "lines" in result);
    const [, count, lines, , bytes] = rowFor("", files);
    const total = [counted(count, "file"), counted(lines, "line"), counted(bytes, "byte")].join(", ");
    const tables = count > 0 ? [table(files, "extension"), table(files, "folder"), table(files, "path", 10)] : [];
    const output = [
      [total, ...tables].join("\n\n"),
      ...describeMisread(files.flatMap(({ misread }) => misread)),
      ...describeSkipped(results.filter((result) => "why" in result)),
    ].join("\n");
    for (const { place } of surveys) recordSearch(ctx.workspace, place, { tool: ctx.tool, ...args }, output);
    return output;
  },
});
