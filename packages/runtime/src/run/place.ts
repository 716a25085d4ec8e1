import { isDeepStrictEqual } from "node:util";
import { UsageError } from "@ancalagon/config";
import { readJson, ROOT, runFiles, RunPlace, taskFiles, writeJson, type TaskState } from "@ancalagon/contracts";
import { codeOf, PurePath } from "@ancalagon/fs";
import { commandFor } from "../commands.ts";
import type { Host } from "../host.ts";
import type { Run } from "./open-run.ts";

type Disk = Pick<Host, "fs">;

const placeFile = (dir: PurePath) => dir.join("place.json");

function readPlace({ fs }: Disk, dir: PurePath): RunPlace | undefined {
  return fs.stat(placeFile(dir)).kind === "file" ? readJson(fs, placeFile(dir), RunPlace) : undefined;
}

export function recordPlace({ fs }: Disk, dir: PurePath, inherited: readonly number[]): void {
  writeJson(fs, placeFile(dir), { dir: dir.text, inherited });
}

/** Whether another run is now at `former`. None is after a move, or when both paths lead to one folder. */
function isOtherRunAt({ fs }: Disk, former: PurePath, dir: PurePath): boolean {
  if (former.equals(dir)) return false;
  try {
    const theirs = fs.stat(runFiles(former).config);
    // No way of copying keeps a file's `ctimeMs`.
    return theirs.kind === "file" && !isDeepStrictEqual(theirs, fs.stat(runFiles(dir).config));
  } catch (error) {
    // The folder is another user's, and so are its workers.
    if (codeOf(error) === "EACCES") return true;
    throw error;
  }
}

/** Refuses a copy of a run whose bus is in Postgres. Whatever the copy did to that bus would be done to the original. */
export function refuseSharedBus(host: Disk, dir: PurePath): void {
  const { fs } = host;
  const place = fs.stat(runFiles(dir).busAddress).kind === "file" ? readPlace(host, dir) : undefined;
  const original = place && PurePath.of(place.dir);
  if (!original || !isOtherRunAt(host, original, dir)) return;
  const [ours, theirs] = [runFiles(dir).busAddress, runFiles(original).busAddress];
  if (fs.stat(theirs).kind !== "file" || fs.readText(theirs) !== fs.readText(ours)) return;
  throw new UsageError(
    `${dir.text} is a copy of ${original.text}, and their bus in Postgres is that run's. \`ancalagon fork\` makes a run with a bus of its own. To see the original:\n  ${commandFor(original, "status")}`,
  );
}

/**
 * For a run of format 1, which did not record its place. A task's spec is written before its first attempt and never
 * again, so one that is newer than an attempt is a copy. The clock of a shared mount cannot be trusted with this.
 */
async function findCopied({ host, dir, bus, stored }: Run, started: readonly TaskState[]): Promise<TaskState[]> {
  if (started.length === 0 || stored.config.bus) return [];
  const written = host.fs.stat(taskFiles(runFiles(dir).task(ROOT)).spec).ctimeMs;
  const before = (await bus.eventsAfter(0)).filter(
    ({ status, ts }) => status === "running" && Date.parse(ts) < Math.floor(written),
  );
  const agents = new Set(before.map(({ agent }) => agent));
  return started.filter(({ agent }) => agents.has(agent));
}

async function findInherited(run: Run, place: RunPlace | undefined): Promise<number[]> {
  if (place && !isOtherRunAt(run.host, PurePath.of(place.dir), run.dir)) return place.inherited;
  const started = await run.bus.tasks({ statuses: ["running", "cancelled"] });
  return (place ? started : await findCopied(run, started)).map(({ agent }) => agent);
}

/** Records where the run is, and gives the attempts that it has only as a copy of another. The caller holds its lock. */
export async function claimPlace(run: Run): Promise<ReadonlySet<number>> {
  const { host, dir } = run;
  const place = readPlace(host, dir);
  const inherited = await findInherited(run, place);
  if (place?.dir !== dir.text) recordPlace(host, dir, inherited);
  return new Set(inherited);
}
