// npm runs this when it installs this repository from a git URL, and on `npm install` in a clone. It needs only Node 20.
import { execSync } from "node:child_process";

// pnpm runs it too, on each install, and that includes the one below.
if (process.env.npm_config_user_agent?.startsWith("npm/")) {
  // What npm was told, such as --global or --prefix, is not meant for this workspace. Where packages come from is.
  const isForNpm = (name) => /^npm_config_(global|prefix|local_prefix|location|package|call|user_agent)$/i.test(name);
  const env = Object.fromEntries(Object.entries({ ...process.env, CI: "true" }).filter(([name]) => !isForNpm(name)));
  execSync("npm run -s setup", { env, stdio: ["ignore", 2, 2] });
}
