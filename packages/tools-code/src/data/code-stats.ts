import { formatCount } from "@ancalagon/contracts";
import {
  defineTool,
  describeMisread,
  describeSkipped,
  describeViews,
  listViewed,
  Encoding,
  selectFiles,
  Where,
  type Misread,
  type ResolvedPath,
  type Skipped,
} from "@ancalagon/tools";
import * as v from "valibot";
import { readSelected } from "../read-selected.ts";
import { recordCall } from "../record-call.ts";

const SECONDS = 60;
const MOST_ROWS = 20;
const MOST_MIB = 64;

interface Measured {
  readonly kind: "measured";
  readonly path: string;
  readonly extension: string;
  /** This is the folder directly below the place that was asked about. */
  readonly folder: string;
  readonly lines: number;
  readonly blank: number;
  readonly bytes: number;
  readonly misread: readonly Misread[];
}

function measure(top: ResolvedPath, file: ResolvedPath, text: string, misread: Misread[]): Measured {
  const [below, deeper] = file.real.relativeTo(top.real).split("/");
  const folder = deeper ? `${top.shown}/${below}`.replace(/^\.\//, "") : top.shown;
  const extension = file.real.suffix.toLowerCase() || "(none)";
  const common = { kind: "measured", path: file.shown, folder, bytes: file.stat.size } as const;
  if (text.includes("\0")) return { ...common, extension: `${extension} (binary)`, lines: 0, blank: 0, misread: [] };
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  return { ...common, extension, lines: lines.length, blank: lines.filter((line) => !line.trim()).length, misread };
}

function sumRow(label: string, files: readonly Measured[]): [string, number, number, number, number] {
  const sum = (key: "lines" | "blank" | "bytes") => files.reduce((total, file) => total + file[key], 0);
  return [label, files.length, sum("lines"), sum("blank"), sum("bytes")];
}

function formatTable(files: readonly Measured[], by: "extension" | "folder" | "path", most = MOST_ROWS): string {
  const rows = [...Map.groupBy(files, (file) => file[by])].map(([label, group]) => sumRow(label, group));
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
    const selections = await selectFiles(ctx, args);
    const deadline = performance.now() + SECONDS * 1000;
    const results: (Measured | Skipped)[] = selections.flatMap(({ skipped }) => skipped);
    for (const { place, files } of selections) {
      for (const file of files) {
        const isLate = performance.now() > deadline;
        const late: Skipped = { kind: "unread", path: file.shown, why: `out of time after ${SECONDS} s` };
        const read = isLate ? late : await readSelected(ctx.workspace, file, MOST_MIB, args.encoding);
        results.push(read.kind === "text" ? measure(place, file, read.text, read.misread) : read);
      }
    }
    const files = results.filter((result) => result.kind === "measured");
    const [, count, lines, , bytes] = sumRow("", files);
    const total = [formatCount(count, "file"), formatCount(lines, "line"), formatCount(bytes, "byte")].join(", ");
    const tables = [formatTable(files, "extension"), formatTable(files, "folder"), formatTable(files, "path", 10)];
    const output = [
      count > 0 ? [total, ...tables].join("\n\n") : total,
      ...describeMisread(files.flatMap(({ misread }) => misread)),
      ...describeSkipped(results.filter((result) => result.kind !== "measured")),
      ...describeViews(
        listViewed(
          ctx.workspace,
          selections.flatMap((selection) => selection.files),
        ),
      ),
    ].join("\n");
    const places = selections.map(({ place }) => place);
    return recordCall(ctx, places, args, output);
  },
});
