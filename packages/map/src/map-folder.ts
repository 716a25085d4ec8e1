import { errorCode, errorMessage, type PathLike, type PurePath } from "@ancalagon/fs";
import { UsageError, type Host } from "@ancalagon/runtime";
import { writeExports } from "./exports/write-exports.ts";
import { findFacts, findFolder, type FactOptions } from "./find-facts.ts";
import { formatMap } from "./map-file.ts";
import { indexMap } from "./map-index.ts";
import { chooseOutput, OUTPUTS } from "./output-folder.ts";
import { listOverview } from "./overview/overview.ts";
import { rememberSite } from "./site/audit-slot.ts";
import { writeSite } from "./site/write-site.ts";
import { assembleMap, type Described, type MapResult } from "./system-map.ts";

export interface MapOptions extends FactOptions {
  /** The map goes into this folder. The default is ./ancalagon-map. */
  readonly output?: PathLike;
  /** If this is false, the source and all quotes of it are left out. */
  readonly source?: boolean;
}

/** Returns the folder that the map will go into, or throws why it cannot. */
export function checkOutput(host: Host, options: MapOptions): PurePath {
  return chooseOutput(host.fs, findFolder(host, options), options.output);
}

/** Writes the map of a folder, with what a run has `described` if that is given. It calls no model itself. */
export async function mapFolder(host: Host, options: MapOptions = {}, described?: Described): Promise<MapResult> {
  const { fs } = host;
  checkOutput(host, options);
  const map = assembleMap(await findFacts(host, options), options.source !== false, described);
  // Something else may have been put there since the work began.
  const output = checkOutput(host, options);
  try {
    // This goes first, because it is what marks the rest as a map's.
    fs.write(output.join(OUTPUTS.map), formatMap(map, output));
    const index = indexMap(map);
    const overview = listOverview(index);
    await writeSite(fs, output, index, overview);
    await writeExports(fs, output, index, overview);
    if (described) rememberSite(fs, described.run, output, map.hasSource);
  } catch (error) {
    if (!/^E[A-Z]+$/.test(errorCode(error))) throw error;
    throw new UsageError(`The map could not be written: ${errorMessage(error)}. Name another folder with --output.`, {
      cause: error,
    });
  }
  return { ...map, output };
}
