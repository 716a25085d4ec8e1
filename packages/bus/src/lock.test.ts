import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { PurePath } from "@ancalagon/fs";
import { expect, it, onTestFinished } from "vitest";
import { tryLock } from "./index.ts";

function newPath() {
  const dir = mkdtempSync(`${tmpdir()}/lock-`);
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return PurePath.of(dir).join("supervisor.lock");
}

it("has one holder at a time", () => {
  const path = newPath();
  const release = tryLock(path);
  expect(tryLock(path, 0)).toBeUndefined();
  release?.();
  const again = tryLock(path, 0);
  expect(again).toBeDefined();
  again?.();
});

it("outlasts garbage collection in its holder, and is freed when the holder is killed", async () => {
  const path = newPath();
  const program = `
    const { tryLock } = await import(${JSON.stringify(`${import.meta.dirname}/lock.ts`)});
    tryLock({ text: process.argv[1] });
    setTimeout(() => { gc(); setTimeout(() => console.log("held")); });
    process.stdin.resume();`;
  const holder = spawn(process.execPath, ["--expose-gc", "--input-type=module", "-e", program, path.text]);
  onTestFinished(() => void holder.kill("SIGKILL"));
  const [said] = await Promise.race([once(holder.stdout, "data"), once(holder.stderr, "data")]);
  expect(String(said)).toBe("held\n");
  expect(tryLock(path, 0)).toBeUndefined();
  holder.kill("SIGKILL");
  await once(holder, "exit");
  const release = tryLock(path, 0);
  expect(release).toBeDefined();
  release?.();
});
