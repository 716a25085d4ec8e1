import { spawnSync } from "node:child_process";
import { codeOf, DISK, PurePath } from "@ancalagon/fs";
import { TOKEN_VARIABLE } from "./spares.ts";

const PROC = PurePath.of("/proc");
const GONE = ["ENOENT", "ESRCH", "EACCES", "EPERM"];

function procFile(pid: string, name: string): string {
  try {
    return DISK.readBytes(PROC.join(pid, name)).toString("latin1");
  } catch (error) {
    if (GONE.includes(codeOf(error))) return "";
    throw error;
  }
}

function ps(selector: "-p" | "-g", id: number): string {
  return spawnSync("ps", ["-Eww", "-o", "command=", selector, String(id)], { encoding: "latin1" }).stdout;
}

/** Whether the process carries the token. A zombie has no environment left, so it does not. */
export function carries(pid: number, token: string): boolean {
  const environment = process.platform === "linux" ? procFile(String(pid), "environ") : ps("-p", pid);
  return environment.includes(`${TOKEN_VARIABLE}=${token}`);
}

/** Whether any member of the process group carries the token. */
export function groupCarries(leader: number, token: string): boolean {
  if (process.platform !== "linux") return ps("-g", leader).includes(`${TOKEN_VARIABLE}=${token}`);
  // After the command's name, which may hold anything, come the state, the parent and the group.
  const groupOf = (pid: string) => Number(procFile(pid, "stat").split(")").at(-1)?.trim().split(" ")[2]);
  return DISK.list(PROC).some(
    ({ name }) => /^\d+$/.test(name) && groupOf(name) === leader && carries(Number(name), token),
  );
}

/** Signals a process group. False when there is none. */
export function signalGroup(leader: number, signal: "SIGKILL" | 0): boolean {
  try {
    return process.kill(-leader, signal);
  } catch (error) {
    if (GONE.includes(codeOf(error))) return false;
    throw error;
  }
}
