export { confine, sandboxFault } from "./confine.ts";
export { runCommand, type Command, type CommandResult } from "./run-command.ts";
export type { Link, Mount, View } from "./view.ts";
