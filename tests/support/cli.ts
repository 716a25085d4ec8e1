import { spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DatabaseSync } from "node:sqlite";
import { scriptedServer } from "@ancalagon/testing";
import { onTestFinished } from "vitest";

export const REPOSITORY = join(import.meta.dirname, "../..");

/** The built command: these tests need `pnpm build` first. */
export const BIN = join(REPOSITORY, "apps/cli/bin/ancalagon.js");

/** Nothing listens here, so a test with no server of its own can reach no model. */
const NOWHERE = "http://127.0.0.1:9/v1";

/** Polls until `look` gives something truthy, and gives that. The test's own timeout is the limit. */
export async function until(look) {
  for (;;) {
    const found = await look();
    if (found) return found;
    await sleep(20);
  }
}

/** A promise, and the function that resolves it: for holding a scripted reply back. */
export function gate() {
  const { promise, resolve } = Promise.withResolvers<void>();
  return { opened: promise, open: resolve };
}

/** Starts a program. `ended` gives its exit code and output; `output` is what it has written so far. */
export function launch(program, args, options) {
  const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = new Promise((resolve) => child.on("close", (code, signal) => resolve({ code, signal }))).then(
    (end) => ({
      ...end,
      ...output,
      get json() {
        return JSON.parse(output.stdout);
      },
    }),
  );
  return { child, output, ended };
}

/**
 * A temporary folder that holds `files`, with a scripted server as its default model. Its path has a space and an
 * accent in it. `run` and `startRun` keep to one run, in ./run, which the other helpers read.
 */
export async function project(files, script?) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "ancalagon é-")));
  const server = script && (await scriptedServer(script));
  onTestFinished(async () => {
    await server?.close();
    for (const folder of [dir, `${dir}.state`]) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  const path = (...parts) => join(dir, ...parts);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  const env = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    XDG_STATE_HOME: `${dir}.state`,
    XDG_CACHE_HOME: `${dir}.state/cache`,
    OPENAI_BASE_URL: server?.url ?? NOWHERE,
  };
  const start = (...args) => launch(process.execPath, [BIN, ...args], { cwd: dir, env });
  const read = (name) => readFileSync(path(name), "utf8");
  const lines = (name) =>
    read(name)
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));

  function query(sql) {
    using db = new DatabaseSync(path("run/bus.db"), { timeout: 10_000 });
    return db
      .prepare(sql)
      .all()
      .map((row) => ({ ...row }));
  }

  return {
    dir,
    env,
    server,
    path,
    write,
    read,
    lines,
    query,
    exists: (name) => existsSync(path(name)),
    start,
    cli: (...args) => start(...args).ended,
    startRun: (...args) => start("run", "--run-dir", "run", "--json", ...args),
    run: (...args) => start("run", "--run-dir", "run", "--json", ...args).ended,
    /** Any other command, on that run. */
    on: (name, ...args) => start(name, "--run-dir", "run", ...args).ended,
    transcript: (task = "root") => lines(`run/tasks/${task}/transcript.jsonl`),
    /** The text of each tool result of a task, in order. */
    results: (task = "root") =>
      lines(`run/tasks/${task}/transcript.jsonl`).flatMap(({ role, blocks }) =>
        role === "tool" ? [blocks[0].text] : [],
      ),
    /** Each event as "agent status". */
    events: () =>
      query("select agent, status from agent_events order by id").map((row) => `${row.agent} ${row.status}`),
    /** A task's row. Only for use once the run has started. */
    task: (name) => query("select * from tasks").find((row) => row.name === name),
  };
}
