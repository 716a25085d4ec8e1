import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

const PINNED = "24.24.0";
const OPT_OUT = "ANCALAGON_NO_NODE_DOWNLOAD";
const PLATFORM = `${process.platform}-${process.arch}`;

/** What npm's `node` package fetches in its install script. Naming it directly means that no script has to run. */
const PACKAGE = `${PLATFORM === "darwin-arm64" ? "node-bin" : "node"}-${PLATFORM}`;

const TOO_OLD = `Ancalagon needs Node 22.18+ or 24+, and this is ${process.versions.node}`;

const quoted = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function giveUp(why) {
  const command = `npx -y -p node@${PINNED} node ${process.argv.slice(1).map(quoted).join(" ")}`;
  console.error(`${why}\nInstall a newer Node, or type:\n  ${command}`);
  process.exit(2);
}

/** Installs beside `home` and renames, so that an interrupted download or a second launcher leaves nothing half made. */
function install(home) {
  mkdirSync(dirname(home), { recursive: true });
  const draft = mkdtempSync(`${home}-`);
  try {
    // Not from the current folder: it may hold the code under study, whose .npmrc must not choose what we run.
    const flags = ["--prefix", draft, "--no-global", "--no-save", "--ignore-scripts", "--no-audit", "--loglevel=error"];
    const npm = spawnSync("npm", ["install", ...flags, `${PACKAGE}@${PINNED}`], { cwd: draft, encoding: "utf8" });
    if (npm.status !== 0) throw npm.error ?? new Error(npm.stderr.trim());
    renameSync(join(draft, "node_modules", PACKAGE), home);
  } catch (error) {
    if (!existsSync(home)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

function pinnedNode() {
  const home = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "ancalagon", `${PACKAGE}-${PINNED}`);
  if (!existsSync(home)) install(home);
  return join(home, "bin/node");
}

/** Runs this same command under the pinned Node, and ends as it ends. */
export function relaunch() {
  if (process.env[OPT_OUT]) giveUp(`${TOO_OLD}.`);
  console.error(`${TOO_OLD}, so it runs under Node ${PINNED} from your npm registry (${OPT_OUT}=1 stops that).`);
  const failed = (error) => giveUp(`Node ${PINNED} could not be had: ${error.message}`);
  try {
    const child = spawn(pinnedNode(), process.argv.slice(1), {
      stdio: [0, 1, 2, "ipc"],
      env: { ...process.env, ANCALAGON_RELAUNCHED: "1" },
    });
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
    child.on("error", failed).on("exit", (code, signal) => {
      if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
      else process.exit(code);
    });
  } catch (error) {
    failed(error);
  }
}

/** SIGKILL cannot be passed on, so the relaunched command watches for its launcher's end. It may hold a run's lock. */
export function followLauncher() {
  delete process.env.ANCALAGON_RELAUNCHED;
  const die = () => process.kill(process.pid, "SIGKILL");
  if (!process.connected) die();
  process.on("disconnect", die).channel?.unref();
}
