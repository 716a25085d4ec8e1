import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { spawnerConformance } from "@ancalagon/testing";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { readBirth } from "./identity.ts";
import { inProcessSpawner, subprocessSpawner } from "./index.ts";

const scratch = mkdtempSync(join(tmpdir(), "spawner-"));
afterAll(() => rmSync(scratch, { recursive: true }));

describe.concurrent.for([
  { kind: "subprocess", open: (worker) => subprocessSpawner({}, worker) },
  { kind: "in-process", open: (worker) => inProcessSpawner({}, worker), diesWithSupervisor: true },
])("the $kind spawner", (subject) => {
  for (const { name, run } of spawnerConformance({ ...subject, scratch })) test(name, run);
});

describe.concurrent("the conformance suite fails a spawner that", () => {
  const restarting = (real) => ({
    async spawn(taskDir, agent) {
      const handle = await real.spawn(taskDir, agent);
      void real.exited(handle).then(() => existsSync(join(taskDir, "finish")) || real.spawn(taskDir, agent));
      return handle;
    },
  });
  const pretending = (real, killed = new Set()) => ({
    kill: async ({ pid }) => void killed.add(pid),
    alive: async (handle) => !killed.has(handle.pid) && real.alive(handle),
  });

  test.for([
    ["restarts", restarting, "dies", "started again"],
    ["only says that it killed", pretending, "writes nothing more", "after kill had returned"],
    ["has a handle that cannot be stored", () => ({ spawn: async () => new Map(), kill() {} }), "alive until", "JSON"],
  ])("%s", async ([, flaw, check, message]) => {
    const open = (worker) => {
      const real = subprocessSpawner({}, worker);
      return { ...real, ...flaw(real) };
    };
    const { run } = spawnerConformance({ scratch, open }).find(({ name }) => name.includes(check));
    await expect(run()).rejects.toThrow(message);
  });
});

test("killing a process takes what it started", async () => {
  const dir = mkdtempSync(join(scratch, "task-"));
  const spawner = subprocessSpawner({}, { command: ["sh", "-c", 'sleep 60 & echo $! > "$0/pid"; wait'] });
  const handle = await spawner.spawn(dir, 1);
  await expect.poll(() => readFileSync(join(dir, "pid"), "utf8"), { timeout: 20_000 }).toMatch(/\n/);
  const descendant = Number(readFileSync(join(dir, "pid"), "utf8"));
  expect(readBirth(descendant)).not.toBe("");
  await spawner.kill(handle);
  await expect.poll(() => readBirth(descendant), { timeout: 20_000 }).toBe("");
});

test("a later spawner follows a child through exec and the loss of its environment", async () => {
  const dir = mkdtempSync(join(scratch, "task-"));
  const command = ["env", "-i", "/bin/sh", "-c", ': > "$0/bare"; exec /bin/sleep 60'];
  const [first, later] = [subprocessSpawner({}, { command }), subprocessSpawner({}, { command })];
  const handle = await first.spawn(dir, 1);
  onTestFinished(() => first.kill(handle));
  do expect(await later.alive(handle)).toBe(true);
  while (!existsSync(join(dir, "bare")));
  expect(await later.alive(handle)).toBe(true);
  await later.kill(handle);
  await first.exited(handle);
  expect(await later.alive(handle)).toBe(false);
});

test("a zombie is not alive", async () => {
  const neglectful = spawn("sh", ["-c", "sleep 60 & echo $!; exec sleep 60"]);
  onTestFinished(() => void neglectful.kill());
  const pid = Number(String(await once(neglectful.stdout, "data")));
  const handle = { pid, birth: readBirth(pid), token: "" };
  const spawner = subprocessSpawner({}, { command: ["true"] });
  expect(await spawner.alive(handle)).toBe(true);
  process.kill(pid, "SIGKILL");
  await expect.poll(() => spawner.alive(handle), { timeout: 20_000 }).toBe(false);
});

test("another process with a worker's old pid is neither adopted nor killed", async () => {
  const stranger = spawn("cat", { detached: true });
  onTestFinished(() => void stranger.kill());
  const spawner = subprocessSpawner({}, { command: ["true"] });
  const handle = { pid: stranger.pid, birth: readBirth(process.pid), token: "of a worker long gone" };
  expect(await spawner.alive(handle)).toBe(false);
  await spawner.kill(handle);
  stranger.stdin.end("still here");
  expect(String(await stranger.stdout.toArray())).toBe("still here");
});

test("a program that does not exist is reported by spawn", async () => {
  await expect(subprocessSpawner({ command: ["no-such-program"] }, { command: [] }).spawn(scratch, 1)).rejects.toThrow(
    "no-such-program",
  );
});
