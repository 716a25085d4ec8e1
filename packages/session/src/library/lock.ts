import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { Ordinal, parseJson, taskFiles, toJson } from "@ancalagon/contracts";
import { DISK, errorCode, PurePath, tryTo, type FileSystem } from "@ancalagon/fs";
import { makePrivateFolder } from "@ancalagon/store";
import * as v from "valibot";

/** The content of session-<number>.lock. It counts only while its holder lives, so a kill leaves nothing to clean up. */
const LockClaim = v.object({
  /** `pid` has its meaning on this machine, or in this container. */
  machine: v.string(),
  pid: Ordinal,
  /** This tells the holder from a later process with the same pid, where the system says when one started. */
  started: v.string(),
  /** This names the copy of this module that made the claim. */
  instance: v.string(),
  /** This is the folder's real path. A claim that is found under another path is in a copy, or in a second mount. */
  folder: v.string(),
});
type LockClaim = v.InferOutput<typeof LockClaim>;

const LOCK_FILE = /^session-(\d+)\.lock$/;

/** A process on another machine cannot be looked at, so a holder writes its claim again to show that it lives. */
const [RENEW_MS, LAPSE_MS] = [5000, 30_000];

const INSTANCE = randomUUID();

/** This copy of the module holds these lock files. */
const held = new Set<string>();

/** Returns what Linux says of a process, and nothing on other systems. */
function readProcess(pid: number): { isZombie: boolean; started: string } | undefined {
  const stat = tryTo(() => DISK.readBytes(PurePath.of(`/proc/${pid}/stat`)).toString());
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields && { isZombie: fields[0] === "Z", started: fields[19] ?? "" };
}

function makeClaim(folder: PurePath): LockClaim {
  const boot = tryTo(() => DISK.readText(PurePath.of("/proc/sys/kernel/random/boot_id")).trim());
  const namespace = tryTo(() => DISK.realPath(PurePath.of("/proc/self/ns/pid")).name);
  const { pid } = process;
  const machine = `${boot ?? hostname()} ${namespace}`;
  return { machine, pid, started: readProcess(pid)?.started ?? "", instance: INSTANCE, folder: folder.text };
}

function isRunning({ pid, started }: LockClaim): boolean {
  const seen = readProcess(pid);
  if (seen) return !seen.isZombie && seen.started === started;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** Returns the claim in `file`, if its holder lives. */
function readLiveClaim(fs: FileSystem, file: PurePath, own: LockClaim): LockClaim | undefined {
  const parsed = parseJson(LockClaim, tryTo(() => fs.readBytes(file).toString()) ?? "");
  if (parsed.kind === "invalid") return undefined;
  const claim = parsed.value;
  if (claim.instance === INSTANCE) return held.has(file.text) ? claim : undefined;
  const isNear = claim.machine === own.machine;
  if (isNear && !isRunning(claim)) return undefined;
  const isRenewed = Date.now() - fs.stat(file).mtimeMs < LAPSE_MS;
  return isRenewed || (isNear && claim.folder === own.folder) ? claim : undefined;
}

/** Returns the folder's lock files other than `mine`, and throws if one has a holder that lives. */
function requireAbandoned(fs: FileSystem, folder: PurePath, own: LockClaim, mine?: PurePath): PurePath[] {
  const names = fs.list(folder).flatMap(({ name }) => (LOCK_FILE.test(name) && name !== mine?.name ? [name] : []));
  const files = names.map((name) => folder.join(name));
  for (const file of files) {
    const claim = readLiveClaim(fs, file, own);
    if (!claim) continue;
    const where =
      claim.machine === own.machine ? "" : ` on another machine. Its lock lapses ${LAPSE_MS / 1000} s after it ends`;
    throw new Error(
      `${folder.text} is in use by a session that is still running, in process ${claim.pid}${where}. Wait for it, or give each task a folder of its own.`,
    );
  }
  return files;
}

/** Rivals that see the same abandoned files choose the same next number, and only one of them can create it. */
function createLockFile(fs: FileSystem, folder: PurePath, own: LockClaim): PurePath {
  for (;;) {
    const numbers = requireAbandoned(fs, folder, own).map(({ name }) => Number(LOCK_FILE.exec(name)?.[1]));
    const file = taskFiles(folder).sessionLock(Math.max(0, ...numbers) + 1);
    if (fs.writeNew(file, toJson(own))) return file;
  }
}

/** Makes this the one writer of `dir`, among all processes, and returns the function that lets go. Throws if it has one. */
export function lockFolder(fs: FileSystem, dir: PurePath): () => void {
  makePrivateFolder(fs, dir);
  const folder = fs.realPath(dir);
  const own = makeClaim(folder);
  const file = createLockFile(fs, folder, own);
  held.add(file.text);
  const renew = () => tryTo(() => fs.stat(file).kind === "file" && fs.write(file, toJson(own)));
  const timer = setInterval(renew, RENEW_MS).unref();
  function release(): void {
    clearInterval(timer);
    held.delete(file.text);
    tryTo(() => fs.remove(file));
  }
  try {
    // A rival that listed the folder at another moment may have chosen another number.
    for (const abandoned of requireAbandoned(fs, folder, own, file)) tryTo(() => fs.remove(abandoned));
  } catch (error) {
    release();
    throw error;
  }
  return release;
}
