export { confine, findSandboxFault } from "./confine.ts";
export { FIRST_EXTRA_DESCRIPTOR, runCommand, runCommandSync, type Command, type CommandResult } from "./run-command.ts";
export type { Link, Mount, VisibleFiles } from "./visible-files.ts";
