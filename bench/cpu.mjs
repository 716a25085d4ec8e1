import { readFileSync } from "node:fs";

/** The user and system time of all the processes that this one has waited for, and that they had. Linux only. */
export function childrenCpuSeconds() {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ");
  return (Number(fields[13]) + Number(fields[14])) / 100;
}
