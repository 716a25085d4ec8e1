export { confine, findSandboxFault } from "./confine.ts";
export { runCommand, type Command, type CommandResult } from "./run-command.ts";
export type { Link, Mount, VisibleFiles } from "./visible-files.ts";
