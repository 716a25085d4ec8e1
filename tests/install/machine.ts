import { delimiter, join } from "node:path";
import manifest from "../../package.json" with { type: "json" };

/** What `npm run pack` made of a package. */
export const tarballOf = (name) =>
  join(import.meta.dirname, "../../tarballs", `${name.slice(1).replace("/", "-")}-${manifest.version}.tgz`);

/** pnpm, for someone who has only npm. */
export const PNPM = ["npx", "-y", manifest.packageManager];

const isFromThisScript = (name) =>
  /^(npm_(?!config_)|npm_config_(local_prefix|user_agent)$|NODE_ENV$|NODE_PATH$|OPENAI_|ANCALAGON_)/.test(name);

/** The machine as a user has it: its own Node and npm settings, none of the workspace's programs, and no model. */
export const USER_ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isFromThisScript(name))),
  PATH: process.env.PATH?.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
  OPENAI_BASE_URL: "http://127.0.0.1:9/v1",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_update_notifier: "false",
};
