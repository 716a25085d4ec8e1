import { spawnSync } from "node:child_process";
import { catchCodes, DISK, PurePath } from "@ancalagon/fs";
import { TOKEN_VARIABLE } from "./spares.ts";

const PROC = PurePath.of("/proc");
const GONE = ["ENOENT", "ESRCH", "EACCES", "EPERM"];

function readProcFile(...names: readonly string[]): string {
  return catchCodes(GONE, () => DISK.readBytes(PROC.join(...names)).toString("latin1"), "");
}

/** Reads some fields of /proc/PID/stat, counted from the end of the command's name, which may hold anything. */
function readProcStat(pid: string) {
  const fields = readProcFile(pid, "stat").split(") ").at(-1)?.split(" ") ?? [];
  return { state: fields[0], group: Number(fields[2]), threads: Number(fields[17]), started: fields[19] };
}

function runPs(...args: readonly string[]): string {
  return spawnSync("ps", args, { encoding: "latin1", env: { ...process.env, LC_ALL: "C", TZ: "UTC" } }).stdout;
}

/**
 * Returns when a process began, which tells it from any other that has had its pid, or "" if it has ended or is a zombie.
 * A token in its environment would not do, because that is unreadable during an exec and the process may clear it.
 */
export function readBirth(pid: number): string {
  if (process.platform !== "linux") {
    const [state = "", ...started] = runPs("-o", "stat=,lstart=", "-p", String(pid)).trim().split(/\s+/);
    return state.startsWith("Z") ? "" : started.join(" ");
  }
  const { state, threads, started } = readProcStat(String(pid));
  // The first thread can be a zombie while another still writes.
  if (started === undefined || (state === "Z" && threads <= 1)) return "";
  return `${readProcFile("sys", "kernel", "random", "boot_id").trim()} ${started}`;
}

/** Returns true if any member of the process group has the token in its environment. */
export function groupHasToken(leader: number, token: string): boolean {
  const mark = `${TOKEN_VARIABLE}=${token}`;
  if (process.platform !== "linux") return runPs("-Eww", "-o", "command=", "-g", String(leader)).includes(mark);
  return DISK.list(PROC).some(
    ({ name }) =>
      /^\d+$/.test(name) && readProcStat(name).group === leader && readProcFile(name, "environ").includes(mark),
  );
}

/** Signals a process group. Returns false if there is none. */
export function signalGroup(leader: number, signal: "SIGKILL" | 0): boolean {
  return catchCodes(GONE, () => process.kill(-leader, signal), false);
}
