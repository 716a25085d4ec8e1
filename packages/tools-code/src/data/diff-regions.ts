import { head, Ordinal, Refusal } from "@ancalagon/contracts";
import {
  decodeFile,
  defineTool,
  describeMisread,
  Encoding,
  omittable,
  Path,
  recordRead,
  type Workspace,
} from "@ancalagon/tools";
import * as v from "valibot";

const SECONDS = 20;
const LINE_LENGTH = 400;

const Region = v.object({
  path: Path,
  start_line: omittable(Ordinal, "The default is the first line"),
  end_line: omittable(Ordinal, "The default is the last line"),
  encoding: Encoding,
});

async function readRegion(workspace: Workspace, region: v.InferOutput<typeof Region>) {
  const place = workspace.existing(region.path, "file");
  const { text, misread } = await decodeFile(workspace, place, region.encoding);
  if (text.includes("\0")) throw new Refusal(`${place.shown} holds NUL bytes, so it is binary or in another encoding.`);
  const all = text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
  const [first, last] = [region.start_line ?? 1, region.end_line ?? all.length];
  if (last > all.length || first > Math.max(last, 1)) {
    throw new Refusal(`${place.shown} has no lines ${first}-${last}; its last is ${all.length}.`);
  }
  recordRead(workspace, place, [first, last]);
  const lines = all.slice(first - 1, last).map((line) => `${line}\n`);
  return { label: `${place.shown}:${first}-${last}`, first, misread, text: lines.join("") };
}

const shortenLine = (line: string) =>
  line.length > LINE_LENGTH ? `${head(line, LINE_LENGTH)}[cut; it has ${line.length - 1} characters]` : line;

export const diffRegions = defineTool({
  name: "diff_regions",
  description: "Compare two files, or two ranges of lines, as a unified diff with the files' own line numbers.",
  effect: "none",
  input: v.object({
    left: Region,
    right: Region,
    ignore_whitespace: omittable(v.boolean(), "Whether to ignore blanks at the start and end of lines"),
  }),
  async run(args, { workspace }) {
    const { structuredPatch } = await import("diff");
    const [left, right] = [await readRegion(workspace, args.left), await readRegion(workspace, args.right)];
    const options = { context: 3, ignoreWhitespace: args.ignore_whitespace ?? false, timeout: SECONDS * 1000 };
    const patch = structuredPatch("", "", left.text, right.text, "", "", options);
    if (!patch) throw new Refusal(`They differ too much to compare in ${SECONDS} s. Take shorter ranges.`);
    const remarks = describeMisread([...left.misread, ...right.misread]);
    if (patch.hunks.length === 0)
      return [...remarks, `${left.label} and ${right.label} have the same lines.`].join("\n");
    const hunks = patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart + left.first - 1},${oldLines} +${newStart + right.first - 1},${newLines} @@`,
      ...lines.map(shortenLine),
    ]);
    return [...remarks, `--- ${left.label}`, `+++ ${right.label}`, ...hunks].join("\n");
  },
});
