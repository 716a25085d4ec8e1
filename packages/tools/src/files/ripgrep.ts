import { head, parseJson, Refusal } from "@ancalagon/contracts";
import { runCommand, type CommandResult } from "@ancalagon/sandbox";
import * as v from "valibot";
import { defineTool } from "../tool.ts";
import type { Place, Workspace } from "../workspace.ts";
import { mtimeOf, omittable, Path, sha256 } from "./common.ts";

const TIMEOUT_S = 60;
const MAX_BYTES = 32 * 2 ** 20;
const LINE_LENGTH = 400;

/** ripgrep gives text that is not UTF-8 as base64. */
const Bytes = v.union([
  v.pipe(
    v.object({ text: v.string() }),
    v.transform(({ text }) => Buffer.from(text)),
  ),
  v.pipe(
    v.object({ bytes: v.string() }),
    v.transform(({ bytes }) => Buffer.from(bytes, "base64")),
  ),
]);

const Match = v.object({
  type: v.literal("match"),
  data: v.object({
    path: Bytes,
    lines: Bytes,
    line_number: v.number(),
    submatches: v.array(v.object({ start: v.number() })),
  }),
});
type Match = v.InferOutput<typeof Match>["data"];

/** The line, or for a very long one the part around its first match. */
function snippet({ lines, submatches }: Match): string {
  const text = lines.toString().replace(/\r?\n$/, "");
  if (text.length <= LINE_LENGTH) return text;
  const start = Math.max(0, lines.toString("utf8", 0, submatches[0]?.start).length - LINE_LENGTH / 4);
  return `[from column ${start + 1} of ${text.length}] ${head(text.slice(start), LINE_LENGTH).toWellFormed()}`;
}

function matchesIn(result: CommandResult, show: (real: string) => string, workspace: Workspace): string[] {
  return result.stdout
    .toString()
    .split("\n")
    .map((line) => parseJson(Match, line))
    .flatMap((parsed) => (parsed.kind === "valid" ? [parsed.value.data] : []))
    .map((match) => ({ match, path: show(match.path.toString()) }))
    .filter(({ path }) => workspace.isVisible(path))
    .map(({ match, path }) => `${path}:${match.line_number}:${snippet(match)}`);
}

function shortfall({ kind, stderr }: CommandResult): string[] {
  if (kind === "timed_out") return [`[The search was stopped after ${TIMEOUT_S} s. Narrow the paths or globs.]`];
  if (kind === "overflowed") return ["[There are more matches than these. Narrow the pattern, paths or globs.]"];
  return stderr.length > 0 ? [`[Not everything was searched: ${stderr.toString().trim()}]`] : [];
}

async function search(workspace: Workspace, place: Place, options: readonly string[], signal: AbortSignal) {
  const { rgPath } = await import("@vscode/ripgrep");
  // Run from the place itself, so that a glob with a slash in it starts there.
  const [cwd, target] = place.stat.kind === "folder" ? [place.real, "."] : [place.real.parent, `./${place.real.name}`];
  const result = await runCommand({
    program: rgPath,
    args: ["--json", "--no-config", "--no-ignore", "--hidden", "--crlf", "--sort=path", ...options, "--", target],
    cwd,
    timeoutMs: TIMEOUT_S * 1000,
    maxBytes: MAX_BYTES,
    signal,
  });
  signal.throwIfAborted();
  if (result.code !== 0 && result.code !== 1 && result.stdout.length === 0 && result.kind === "exited") {
    throw new Refusal(result.stderr.toString().trim());
  }
  const { base } = workspace.boundary;
  const show = (found: string) => (target === "." ? base.join(place.shown, found).relativeTo(base) : place.shown);
  return [...matchesIn(result, show, workspace), ...shortfall(result)];
}

function placesFor(workspace: Workspace, paths: readonly string[]): Place[] {
  const { base } = workspace.boundary;
  const isInner = (root: string) =>
    workspace.roots.some((other) => other !== root && base.join(root).isWithin(base.join(other)));
  const everywhere = workspace.roots.filter(
    (root) => !isInner(root) && workspace.readable(root).stat.kind !== "missing",
  );
  const wanted =
    paths.length === 0 ? everywhere : paths.flatMap((path) => (workspace.isAboveRoots(path) ? everywhere : [path]));
  return wanted.map((path) =>
    workspace.existing(path, workspace.readable(path).stat.kind === "folder" ? "folder" : "file"),
  );
}

export const ripgrep = defineTool({
  name: "ripgrep",
  description:
    "Search files for a regular expression (Rust syntax). Gives path:line:text. " +
    "Binary files are skipped, and so are .git and node_modules folders unless `paths` names one.",
  effect: "none",
  input: v.object({
    pattern: v.string(),
    paths: omittable(v.array(Path), "Files or folders to search; the default is all that you may read"),
    globs: omittable(
      v.array(v.string()),
      'Only files that match one of these, such as "*.c"; "!*.md" leaves files out',
    ),
  }),
  async run(args, { workspace, signal }) {
    const globs = [...(args.globs ?? []), "!.git/", "!node_modules/"].map((glob) => `--iglob=${glob}`);
    const lines: string[][] = [];
    for (const place of placesFor(workspace, args.paths ?? [])) {
      const found = await search(workspace, place, [...globs, `--regexp=${args.pattern}`], signal);
      const query = { pattern: args.pattern, globs: args.globs ?? [] };
      workspace.record({
        kind: "search",
        path: place.shown,
        mtime: mtimeOf(place),
        sha256: sha256(found.join("\n")),
        query,
      });
      lines.push(found);
    }
    return lines.flat().join("\n") || "No matches.";
  },
});
