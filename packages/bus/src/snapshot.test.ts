import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { PurePath } from "@ancalagon/fs";
import { expect, it, onTestFinished } from "vitest";
import { isLocked, openBus, peekBus, tryLock } from "./index.ts";

async function storedBus() {
  const folder = PurePath.of(mkdtempSync(`${tmpdir()}/bus-`));
  onTestFinished(() => rmSync(folder.text, { recursive: true }));
  const path = folder.join("bus.db");
  const bus = openBus(path);
  await bus.migrate();
  await bus.create({ name: "root", role: "r", awaited: true }, { source: "operator", summary: "" });
  const contents = () =>
    readdirSync(folder.text).map((name) => {
      const { text } = folder.join(name);
      return [name, statSync(text).mtimeMs, readFileSync(text, "base64")];
    });
  return { path, bus, contents };
}

async function peek(path) {
  const bus = peekBus(path);
  const seen = { calls: (await bus.totals()).calls, rows: (await bus.cursors()).activity };
  await expect(bus.setPaused(true)).rejects.toThrow("readonly");
  await bus.close();
  return seen;
}

/** Keeps two tables in step, and starts its log afresh every few commits. */
const WRITER = `
  const db = new (require("better-sqlite3"))(process.argv[1]);
  db.pragma("wal_autocheckpoint = 40");
  const step = db.transaction(() => db.exec(
    "update run set calls = calls + 1; insert into activity (agent, ts, text) values (1, '', hex(randomblob(100)))"));
  step();
  console.log("started");
  setInterval(step, 1);`;

it("sees whole commits beside a live writer, and all of them after its crash, changing no file", async () => {
  const { path, bus, contents } = await storedBus();
  await bus.close();
  const finished = contents();
  expect(await peek(path)).toEqual({ calls: 0, rows: 0 });
  expect(contents()).toEqual(finished);

  const writer = spawn(process.execPath, ["-e", WRITER, path.text], { cwd: import.meta.dirname });
  onTestFinished(() => void writer.kill("SIGKILL"));
  await once(writer.stdout, "data");
  for (let last = 0; last < 300;) {
    const { calls, rows } = await peek(path);
    expect(rows).toBe(calls);
    expect(calls).toBeGreaterThanOrEqual(last);
    last = calls;
  }
  writer.kill("SIGKILL");
  await once(writer, "close");

  const crashed = contents();
  const { calls } = await peek(path);
  expect(contents()).toEqual(crashed);
  const reopened = openBus(path);
  expect((await reopened.totals()).calls).toBe(calls);
  await reopened.close();
});

it("sees a bus that this process has open, and whether its lock is held", async () => {
  const { path, bus } = await storedBus();
  await bus.report(1, "working");
  expect((await peek(path)).rows).toBe(1);
  await bus.close();

  const lock = path.parent.join("supervisor.lock");
  const release = tryLock(lock);
  expect(isLocked(lock)).toBe(true);
  release();
  expect(isLocked(lock)).toBe(false);
});
