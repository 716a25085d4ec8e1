// `npm start`: installs, builds, and runs examples/investigate. `npm start -- map FOLDER` maps that folder instead.
// It needs only Node 20 and npm.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const root = new URL("..", import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));
const args = process.argv.slice(2);
const { model = process.env.ANCALAGON_MODEL } = parseArgs({
  args,
  options: { model: { type: "string" } },
  strict: false,
}).values;

function pnpm(words, stdio) {
  return spawnSync("npx", ["-y", packageManager, ...words], { cwd: fileURLToPath(root), stdio, encoding: "utf8" });
}

/** A step that speaks only if it fails. */
function prepare(doing, words) {
  console.error(`${doing}…`);
  const { status, stdout, stderr, error } = pnpm(words, "pipe");
  if (status === 0) return;
  console.error(error?.message ?? stdout + stderr);
  process.exit(1);
}

function build() {
  prepare("Installing", ["install", "--frozen-lockfile"]);
  prepare("Building", ["run", "build"]);
}

if (args[0] === "map") {
  build();
  // npm runs this in the clone, but the user's paths start where they typed the command.
  const command = fileURLToPath(new URL("apps/cli/bin/ancalagon.js", root));
  const node = fileURLToPath(new URL("node_modules/.bin/node", root));
  process.exit(spawnSync(node, [command, ...args], { cwd: process.env.INIT_CWD, stdio: "inherit" }).status ?? 1);
}

console.error(
  model
    ? `Using the model ${model}.`
    : "No model is configured, so this uses recorded, model-written replies. For a live one: npm start -- --model NAME",
);
build();
const { status } = pnpm(["--silent", "--dir", "examples/investigate", "run", "start", ...args], "inherit");
if (process.stdout.isTTY)
  console.error("\nThese paths start at examples/investigate. There, the command is `npx ancalagon`.");
process.exit(status ?? 1);
