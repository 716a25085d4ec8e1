import { formatCount, head, locateView, Ordinal, Refusal, visible } from "@ancalagon/contracts";
import { makeScratchFolder, writePieces, type PurePath } from "@ancalagon/fs";
import { checkPieces, chooseCodec, defineTool, Encoding, omittable, Path, pointToView } from "@ancalagon/tools";
import type { ResolvedPath, Tool, ToolContext, Workspace } from "@ancalagon/tools";
import { COMPANION_ENDINGS, isDatabase, locateTable } from "@ancalagon/views/sqlite";
import * as v from "valibot";
import { ANSWERS, type HelperJob } from "../helper-jobs.ts";
import { recordCall } from "../record-call.ts";
import { NO_ANSWER, prepareHelper } from "../run-helper.ts";
import type { CodeSettings } from "../settings.ts";

const MOST_GIB = { database: 8, csv: 0.25 };

const Arguments = v.object({
  path: Path,
  sql: v.pipe(v.string(), v.description("One SELECT, in SQLite's dialect")),
  skip_lines: omittable(v.array(Ordinal), "Of a CSV: lines to leave out, such as a title or a total"),
  header: omittable(v.boolean(), "Of a CSV: whether its first row names the columns"),
  text_columns: omittable(v.array(v.string()), "Of a CSV: columns to keep as text"),
  encoding: Encoding,
});
type Arguments = v.InferOutput<typeof Arguments>;

/** SQLite would make files beside the original, and a copy is all that the helper can then reach. */
async function copyDatabase(workspace: Workspace, place: ResolvedPath, copy: PurePath): Promise<void> {
  const { fs } = workspace;
  const files = ["", ...COMPANION_ENDINGS]
    .map((ending) => ({ ending, real: place.real.parent.join(place.real.name + ending) }))
    .filter(({ real }) => !workspace.isExcluded(real));
  const stamp = () => JSON.stringify(files.map(({ real }) => fs.stat(real)));
  const before = stamp();
  for (const { ending, real } of files)
    if (fs.stat(real).kind === "file") await writePieces(copy.parent.join(copy.name + ending), fs.stream(real));
  if (stamp() !== before) throw new Refusal(`${place.shown} was written to while it was being read. Try again.`);
}

async function copyCsv(workspace: Workspace, place: ResolvedPath, copy: PurePath, encoding?: string | null) {
  const codec = await chooseCodec(workspace, place, encoding);
  if (
    codec.decode(workspace.fs.readBytes(place.real, { offset: 0, length: 4096 })).match(/\0.*\0/s) ||
    workspace.fs.describeView(place.real)
  ) {
    const hint = pointToView(workspace, place) ?? "It may be an encrypted database, or text that needs an `encoding`.";
    throw new Refusal(`${place.shown} is neither a SQLite database nor a CSV file in ${codec.name}. ${hint}`);
  }
  const pieces = checkPieces(codec, workspace.fs.stream(place.real), () => {
    throw new Refusal(`${place.shown} is not valid ${codec.name}. Give its \`encoding\`, such as windows-1252.`);
  });
  await writePieces(copy, codec.decodeAll(pieces));
}

async function query(
  args: Arguments,
  place: ResolvedPath,
  { workspace, signal }: ToolContext,
  { limits }: CodeSettings,
) {
  const isCsv = !isDatabase(workspace.fs.readBytes(place.real, { offset: 0, length: 16 }).toString("latin1"));
  const most = MOST_GIB[isCsv ? "csv" : "database"];
  if (place.stat.size > most * 2 ** 30) throw new Refusal(`${place.shown} is larger than the limit of ${most} GiB.`);
  using scratch = makeScratchFolder();
  const copy = scratch.path.join("copy");
  await (isCsv ? copyCsv(workspace, place, copy, args.encoding) : copyDatabase(workspace, place, copy));

  const table = place.shown
    .replace(/^.*\//s, "")
    .replace(/(?<=.)\.[^.]*$/s, "")
    .normalize();
  const { header, skip_lines, text_columns } = args;
  const options = {
    header: header ?? undefined,
    skip_lines: skip_lines ?? undefined,
    text_columns: text_columns ?? undefined,
  };
  // SQLite keeps names that start so for itself.
  const csv = isCsv ? { table: table.replace(/^(?=sqlite_)/i, "_"), ...options } : undefined;
  async function run<T>(job: HelperJob, answer: v.GenericSchema<unknown, T>): Promise<T> {
    const [result = NO_ANSWER] = await prepareHelper(signal, limits, answer)([job]);
    if (result.kind === "answered") return result.answer;
    throw new Refusal(`The query was stopped: ${result.why}. Use one that does less.`);
  }

  // A table whose file in the view is excluded is taken out of the copy first.
  const tables = isCsv ? [] : await run({ kind: "tables", path: copy.text }, ANSWERS.tables);
  const hidden = tables.filter((name) => workspace.isExcluded(locateView(place.real).join(locateTable(name))));
  const { isDone, text } = await run({ kind: "sql", path: copy.text, sql: args.sql, csv, hidden }, ANSWERS.sql);
  return {
    isDone,
    text: hidden.length > 0 ? `[Skipped ${formatCount(hidden.length, "excluded table")}.]\n${text}` : text,
  };
}

export function defineQuerySql(settings: CodeSettings): Tool {
  return defineTool({
    name: "query_sql",
    description:
      "Run one read-only SQL query on a SQLite file or a CSV. A CSV is one table, named as the file without its extension.",
    effect: "none",
    whenCut: "To get less, select fewer rows or columns.",
    input: Arguments,
    async run(args, ctx) {
      const place = ctx.workspace.existing(args.path, "file");
      const { isDone, text } = await query(args, place, ctx, settings);
      const output = recordCall(ctx, [place], args, visible(text));
      if (isDone) return output;
      throw new Refusal(`${place.shown} was not queried. ${head(output, 4000)}`);
    },
  });
}
