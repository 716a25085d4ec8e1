import { formatCount, formatNumber, inline } from "@ancalagon/contracts";
import { PurePath } from "@ancalagon/fs";
import type { MapSummary } from "@ancalagon/map";
import { shortenPath } from "@ancalagon/runtime";

const MOST_NAMED = 5;

function listSome(names: readonly string[]): string {
  const more = names.length > MOST_NAMED ? ` and ${formatNumber(names.length - MOST_NAMED)} more` : "";
  return names.slice(0, MOST_NAMED).map(inline).join(", ") + more;
}

const sum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0);

function describeCounts(counts: Readonly<Record<string, number>>, noun: string): string {
  const parts = Object.entries(counts).map(([key, count]) => `${formatNumber(count)} ${key}`);
  return formatCount(sum(Object.values(counts)), noun) + (parts.length > 0 ? `: ${listSome(parts)}` : "");
}

function describePaths(paths: readonly string[], fate: string): string[] {
  const folders = paths.filter((path) => path.endsWith("/")).length;
  const counts = [[paths.length - folders, "file"] as const, [folders, "folder"] as const];
  const amount = counts.flatMap(([count, noun]) => (count > 0 ? formatCount(count, noun) : [])).join(" and ");
  return paths.length > 0 ? [`${amount} ${fate}: ${listSome(paths)}`] : [];
}

/** Names the files that were read in part for one reason, each with the first line that was not understood. */
function describePartly([reason, files]: readonly [string | undefined, MapSummary["partly"]]): string {
  const lines = sum(files.flatMap(({ gaps }) => gaps.map(({ start_line, end_line }) => end_line - start_line + 1)));
  const places = files.map(({ path, gaps: [first] }) => (first ? `${path}:${first.start_line}` : path));
  const amount = `${lines > 0 ? formatCount(lines, "line") : "part"} of ${formatCount(files.length, "file")}`;
  return `${amount} not understood (${reason}): ${listSome(places)}`;
}

function describeUnread({ partly, skipped, left_out }: MapSummary): string[] {
  const { foreign = [], unread = [] } = Object.groupBy(skipped, ({ language }) =>
    language === null ? "foreign" : "unread",
  );
  const kinds = [...Map.groupBy(foreign, ({ path }) => PurePath.of(path).suffix.toLowerCase() || "no extension")];
  const extensions = kinds
    .toSorted((a, b) => b[1].length - a[1].length)
    .map(([suffix, { length }]) => `${suffix} (${length})`);
  return [
    ...[...Map.groupBy(partly, ({ reason }) => reason)].map(describePartly),
    ...[...Map.groupBy(unread, ({ reason }) => reason)].flatMap(([reason, files]) =>
      describePaths(
        files.map(({ path }) => path),
        `skipped (${reason})`,
      ),
    ),
    ...(foreign.length > 0
      ? [`${formatCount(foreign.length, "file")} skipped (no parser): ${listSome(extensions)}`]
      : []),
    ...describePaths(left_out.ignored, "listed in .gitignore"),
    ...describePaths(left_out.excluded, "excluded"),
    ...describePaths(left_out.passed_over, "passed over (links, node_modules and the like)"),
    ...describePaths(left_out.not_entered, "with a view, which `ancalagon map FILE` maps"),
    ...[...Map.groupBy(left_out.not_derived, ({ reason }) => reason)].map(
      ([reason, own]) =>
        `${listSome(own.map(({ path }) => (path === "." ? "the file itself" : path)))}: ${inline(reason)}`,
    ),
  ];
}

/** Names the members that the folder lacks, by kind, and those that nothing in it uses. */
function describeMembers({ missing, unused }: MapSummary): string[] {
  const groups = Map.groupBy(missing, ({ kind, is_system }) => (is_system ? "from the system" : kind));
  const lacking = [...groups]
    .toSorted(([, [a]], [, [b]]) => Number(a?.is_system) - Number(b?.is_system))
    .map(
      ([kind, members]) => `  ${kind} (${formatNumber(members.length)}): ${listSome(members.map(({ name }) => name))}`,
    );
  return [
    ...(lacking.length > 0 ? ["Missing from the folder:", ...lacking] : []),
    ...(unused.length > 0
      ? [`${formatCount(unused.length, "member")} that nothing here uses: ${listSome(unused)}`]
      : []),
  ];
}

/** Says what a model added, and what it did not describe. */
function describeDescribed({ described, run_dir }: MapSummary): string[] {
  if (!described || run_dir === undefined) return [];
  const { model, units, rules, dropped, bridges, gaps } = described;
  const added = `${formatCount(rules, "rule")} and ${formatCount(bridges, "bridged call")}`;
  return [
    `${inline(model)} described ${formatNumber(units.described)} of ${formatCount(units.total, "unit")}, with ${added}, in ${inline(shortenPath(PurePath.of(run_dir)))}`,
    ...(dropped > 0 ? [`  ${formatCount(dropped, "claim")} dropped, for a quote that is not in the unit's lines`] : []),
    ...(gaps.length > 0 ? [`  ${formatCount(gaps.length, "gap")}: ${listSome(gaps.map(({ id }) => id))}`] : []),
  ];
}

/** Returns the lines that tell a person what a map holds, and what it leaves out. */
export function describeMap(summary: MapSummary): string[] {
  const { partial, site, languages, symbols, references } = summary;
  const describeSize = (files: number, lines: number) => `${formatCount(files, "file")}, ${formatCount(lines, "line")}`;
  const total = describeSize(sum(languages.map(({ files }) => files)), sum(languages.map(({ lines }) => lines)));
  const unread = describeUnread(summary);
  return [
    ...(partial === undefined ? [] : [`PARTIAL: ${inline(partial)}`]),
    `Mapped ${total}`,
    ...languages.map(({ language, files, lines }) => `  ${inline(language)}: ${describeSize(files, lines)}`),
    describeCounts(symbols, "symbol"),
    describeCounts(references, "reference"),
    ...describeMembers(summary),
    unread.length > 0 ? "Left out:" : "Nothing was left out.",
    ...unread.map((line) => `  ${line}`),
    ...describeDescribed(summary),
    `Open ${inline(shortenPath(PurePath.of(site)))}. Beside it are map.json, map.xlsx, overview.md and the CSV files.`,
  ];
}
