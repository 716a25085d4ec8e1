// Installs and builds the workspace for a package manager that is about to pack the command, from a clone or a git URL.
// It needs only Node 20 and npm.
import { execSync } from "node:child_process";

const { npm_lifecycle_event: event, npm_command: command, npm_config_user_agent: agent = "" } = process.env;

// From a git URL, npm runs "prepare" and no "prepack". pnpm runs "prepare" on every install, the one below included.
if (event === "prepack" || (agent.startsWith("npm/") && command !== "pack")) {
  // What the caller was told, such as --global, is not meant for this workspace. Where packages come from is.
  const callers = /^npm_config_(global|prefix|local_prefix|location|package|call|dry_run|json|user_agent)$/i;
  const env = Object.entries({ ...process.env, CI: "true" }).filter(([name]) => !callers.test(name));
  execSync("npm run -s setup", {
    cwd: new URL("..", import.meta.url),
    env: Object.fromEntries(env),
    stdio: ["ignore", 2, 2],
  });
}
