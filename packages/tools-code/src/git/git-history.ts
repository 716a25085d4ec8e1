import { Count, formatCount, head, Ordinal, Refusal, setApart, visible } from "@ancalagon/contracts";
import {
  allowsReading,
  defineTool,
  listSome,
  omittable,
  Path,
  type ResolvedPath,
  type Workspace,
} from "@ancalagon/tools";
import * as v from "valibot";
import { recordCall } from "../record-call.ts";
import { withRepository, type Repository } from "./repository.ts";

const MOST_FILES = 200;
const LINE_LENGTH = 400;
const INERT = ["--no-ext-diff", "--no-textconv", "--no-renames"];

const HistoryQuery = v.object({
  path: v.pipe(Path, v.description("A file or a folder, which may have been deleted since")),
  commit: omittable(
    v.pipe(v.string(), v.regex(/^\w[\w./~^-]*$/, "must be a hash, a branch or a tag")),
    "Show this commit's message and what it changed in `path`",
  ),
  start_line: omittable(Ordinal, "Say which commit last changed each line from here"),
  end_line: omittable(Ordinal, "With start_line: the last such line"),
  containing: omittable(v.pipe(v.string(), v.excludes("\0")), "List only commits that added or removed this text"),
  count: omittable(v.pipe(Ordinal, v.maxValue(1000)), "How many commits to list; the default is 30"),
  skip: omittable(Count, "How many of the newest to pass over"),
});
type HistoryQuery = v.InferOutput<typeof HistoryQuery>;

interface PlaceInRepository extends Repository {
  readonly place: ResolvedPath;
  /** Git knows the place by this name. */
  readonly spec: string;
  /** Returns a path that Git gave as the model would write it, or nothing if the task may not see it. */
  readonly shown: (name: string) => string[];
}

const SHALLOW = "This clone is shallow, so older history is missing; `git fetch --unshallow` would bring it.";

const isCutOff = ({ cutOff }: PlaceInRepository, hash: string) =>
  hash !== "" && cutOff.some((full) => full.startsWith(hash));

/** Finds the names that a file has had in its last `most` commits, without those that the task may not see. */
async function findNames({ git, spec, shown }: PlaceInRepository, most: string[]): Promise<string[]> {
  const output = await git(["log", "-z", "--name-status", "--format=", "--follow", ...most, "HEAD", "--", spec]);
  const changes = output.matchAll(/[RC]\d+\0([^\0]+)\0[^\0]+\0|[A-Z]\d*\0[^\0]+\0/g);
  const earlier = [...changes].flatMap(([change, from]) => (change.startsWith("R") && from ? [from] : []));
  return [spec, ...new Set(earlier.filter((name) => shown(name).length > 0))];
}

/** Describes the commits among the newest `limit` that the task may see, and says whether Git had any more. */
async function listCommits(subject: PlaceInRepository, containing: HistoryQuery["containing"], limit: number) {
  const { git, place, spec, shown } = subject;
  const isFile = place.stat.kind === "file";
  const most = containing ? [] : [`--max-count=${limit}`];
  const specs = isFile ? await findNames(subject, most) : [spec];
  const options = [
    // Git would otherwise pass over a branch whose changes a merge dropped, and over what a merge itself changed.
    "--full-history",
    "-c",
    isFile ? "--find-renames" : "--no-renames",
    ...(containing ? [`-S${containing}`] : most),
  ];
  const format = "--format=%x00/%h %as %an: %s";
  const output = await git(["log", "-z", "--name-only", format, ...options, "HEAD", "--", ...specs]);
  // No file's name starts with a slash.
  const records = output.split("\0/").slice(1);
  // A commit that touched only hidden files is left out, or `containing` could spell out a secret letter by letter.
  const commits = records.flatMap((record) => {
    const [line = "", ...names] = record.split("\0");
    const files = names.map((name) => name.replace(/^\n/, "")).flatMap((name) => (name === "" ? [] : shown(name)));
    if (files.length === 0) return [];
    const isOldest = isCutOff(subject, line.slice(0, line.indexOf(" ")));
    const title = isOldest ? `${line} [the clone starts here, so the change may be older]` : line;
    return files.join() === place.shown ? title : `${title}\n  ${listSome(files)}`;
  });
  return { commits, isAll: most.length === 0 || records.length < limit };
}

async function showLog(subject: PlaceInRepository, args: HistoryQuery): Promise<string> {
  const [count, skip] = [args.count ?? 30, args.skip ?? 0];
  // Git counts merges and commits to hidden files too, so it may have to be asked for more than will be shown.
  for (let limit = skip + count + 1; ; limit *= 4) {
    const { commits, isAll } = await listCommits(subject, args.containing, limit);
    const page = commits.slice(skip, skip + count);
    if (commits.length > skip + count)
      return [...page, `[There are older ones. Go on with skip ${skip + count}.]`].join("\n");
    if (!isAll) continue;
    const hint = args.containing || skip > 0 ? "" : " Git may not track it.";
    const text = page.join("\n") || `No such commits touch ${subject.place.shown}.${hint}`;
    return subject.cutOff.length > 0 ? `${text}\n[${SHALLOW}]` : text;
  }
}

async function showCommit(subject: PlaceInRepository, revision: string): Promise<string> {
  const { git, place, spec, shown } = subject;
  const commit = (await git(["rev-parse", "--verify", `${revision}^{commit}`])).trim();
  const compare = ["log", "-1", "--format=", "--first-parent", "-m", ...INERT];
  const changed = (await git([...compare, "-z", "--name-only", `${commit}^!`, "--", spec])).split("\0");
  const names = changed.filter((name) => name !== "" && shown(name).length > 0);
  if (names.length === 0) throw new Refusal(`${revision} changed nothing in ${place.shown}.`);
  const [header = "", message = ""] = (await git(["log", "-1", "--format=%H%n%an, %aI%x00%B", commit])).split("\0");
  const patch = await git([...compare, "--patch", `${commit}^!`, "--", ...names.slice(0, MOST_FILES)]);
  // A file that became a folder brings that folder's files along under its name, so each part is judged again.
  const parts = patch.split(/^(?=diff --git )/m).filter((part) => shown(readPatchPath(part)).length > 0);
  const rest = names.length > MOST_FILES ? `[Not shown: ${formatCount(names.length - MOST_FILES, "more file")}.]` : "";
  const note = isCutOff(subject, commit) ? `[${SHALLOW} Every file seems to be new in this commit.]\n` : "";
  return `${note}${header.trim()}\n\n${setApart(message.trim(), "    ")}\n\n${parts.join("")}${rest}`.trimEnd();
}

/** Reads the path in "diff --git a/x b/x". Both halves are the same, because renames are off. */
function readPatchPath(part: string): string {
  const both = part.slice("diff --git ".length, part.indexOf("\n"));
  return both.slice(0, (both.length - 1) / 2).replace(/^"?a\/|"$/g, "");
}

async function blame(subject: PlaceInRepository, first: number, last: number): Promise<string> {
  const { git, spec } = subject;
  const options = ["--no-textconv", "--date=short", "--root", `-L${first},${last}`];
  const lines = await git(["blame", ...options, "HEAD", "--", spec]);
  // Git gives the oldest commit that it has for every line that is older still.
  const told = lines.replaceAll(/^([\da-f]+) .*?\d{4}-\d\d-\d\d +(\d+)\)/gm, (start, hash: string, line: string) =>
    isCutOff(subject, hash) ? `${hash} or older (author unknown ${line})` : start,
  );
  return `${told === lines ? "" : `[${SHALLOW}]\n`}${told}[Lines are those of the last commit; changes since then are not seen.]`;
}

function locatePlace(workspace: Workspace, place: ResolvedPath, repository: Repository): PlaceInRepository {
  const shown = (name: string) => {
    const real = repository.top.join(name);
    const isVisible = allowsReading(workspace.judgePath(real));
    const { base } = workspace.boundary;
    return isVisible ? [base.join(place.shown, real.relativeTo(place.real)).relativeTo(base)] : [];
  };
  return { ...repository, place, spec: place.real.relativeTo(repository.top), shown };
}

function answerQuery(subject: PlaceInRepository, args: HistoryQuery): Promise<string> {
  if (args.commit) return showCommit(subject, args.commit);
  return args.start_line ? blame(subject, args.start_line, args.end_line ?? args.start_line) : showLog(subject, args);
}

function shortenLine(line: string): string {
  const shown = visible(line.replace(/\r$/, ""));
  return shown.length > LINE_LENGTH ? `${head(shown, LINE_LENGTH)}[cut]` : shown;
}

/** Git gives and compares bytes, which are taken for UTF-8. */
function describeDoubts(text: string, { containing }: HistoryQuery): string[] {
  const doubts = text.includes("\uFFFD") ? ["[\uFFFD may stand for bytes that are not UTF-8.]"] : [];
  if (!/\P{ASCII}/u.test(containing ?? "")) return doubts;
  return [...doubts, "[The text was sought as UTF-8, and is missed in any other encoding.]"];
}

export const gitHistory = defineTool({
  name: "git_history",
  description:
    "List the commits that touched a path, newest first. With `commit`, show one; with `start_line`, blame lines.",
  effect: "none",
  input: HistoryQuery,
  async run(args, ctx) {
    const place = ctx.workspace.readable(args.path);
    const text = await withRepository(ctx, place, (repository) =>
      answerQuery(locatePlace(ctx.workspace, place, repository), args),
    );
    const output = [...text.split("\n").map(shortenLine), ...describeDoubts(text, args)].join("\n");
    return recordCall(ctx, [place], args, output);
  },
});
