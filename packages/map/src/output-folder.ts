import { parseJson } from "@ancalagon/contracts";
import { PurePath, tryTo, type FileSystem, type PathLike } from "@ancalagon/fs";
import { UsageError } from "@ancalagon/runtime";
import { SITE_FOLDER } from "@ancalagon/tools";
import * as v from "valibot";

const DEFAULT_OUTPUT = "ancalagon-map";

/** A map writes these into its folder, and touches nothing else there. */
export const OUTPUTS = {
  map: "map.json",
  page: "index.html",
  site: SITE_FOLDER,
  workbook: "map.xlsx",
  symbols: "symbols.csv",
  references: "references.csv",
  rules: "rules.csv",
  overview: "overview.md",
} as const;

const NAMES = new Set<string>(Object.values(OUTPUTS));

/** A map is known by this start. It must not change, because the maps that exist have it. */
export const MARK = '{"generator":"ancalagon map",';

/** Returns the first line of the map.json in a folder, if this command wrote one there. */
function readFirstLine(fs: FileSystem, folder: PurePath): string | undefined {
  const path = folder.join(OUTPUTS.map);
  const start = tryTo(() =>
    fs.stat(path).kind === "file" ? fs.readBytes(path, { offset: 0, length: 8192 }).toString() : "",
  );
  return start?.startsWith(MARK) ? start.split("\n")[0] : undefined;
}

/** Returns whether a path is a part of an earlier map. */
export function isMapOutput(fs: FileSystem, path: PurePath): boolean {
  return NAMES.has(path.name) && readFirstLine(fs, path.parent) !== undefined;
}

/** Returns the run that the map in a folder says it has its descriptions from. The map may be a stranger's. */
export function findNamedRun(fs: FileSystem, folder: PurePath): PurePath | undefined {
  const parsed = parseJson(v.object({ run: v.string() }), `${readFirstLine(fs, folder)?.slice(0, -1)}}`);
  return parsed.kind === "valid" ? tryTo(() => fs.realPath(folder.join(parsed.value.run))) : undefined;
}

/** Returns the folder that the map goes into, and refuses one where it would replace what is not a map's. */
export function chooseOutput(fs: FileSystem, folder: PurePath, output: PathLike | undefined): PurePath {
  const here = fs.realPath(PurePath.of("."));
  const dir = output === undefined ? here.join(DEFAULT_OUTPUT) : fs.realPath(PurePath.of(output));
  const refuse = (why: string) => new UsageError(`${why} Name another folder with --output.`);
  if (output === undefined && here.isWithin(folder) && !here.equals(folder))
    throw refuse(`The map would go to ./${DEFAULT_OUTPUT}, which is inside the folder to be mapped.`);
  // A link of the default's name may have come with the folder, and may lead anywhere.
  const kind =
    output === undefined ? fs.list(here).find(({ name }) => name === DEFAULT_OUTPUT)?.kind : fs.stat(dir).kind;
  if (kind !== undefined && kind !== "folder" && kind !== "missing")
    throw refuse(`${dir.relativeTo(here)} is not a folder.`);
  const isMap = readFirstLine(fs, dir) !== undefined;
  // Some file systems take Index.html and index.html for one name.
  const foreign = fs
    .list(dir)
    .filter(({ name }) => NAMES.has(name.toLowerCase()))
    .find((entry) => !isMap || entry.kind !== (entry.name === OUTPUTS.site ? "folder" : "file"));
  if (foreign)
    throw refuse(`${dir.join(foreign.name).relativeTo(here)} exists, and \`ancalagon map\` did not write it.`);
  return dir;
}
