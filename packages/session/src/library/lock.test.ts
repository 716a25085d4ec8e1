import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { call } from "@ancalagon/testing";
import { expect, it, onTestFinished } from "vitest";
import { newTask, submit } from "../../test/rig.ts";

const HOLDER = `
  const { sessionFor } = await import(process.argv[1]);
  const model = { name: "m", complete: () => new Promise(() => console.log("asked")) };
  setInterval(() => {}, 1000);
  await sessionFor({ role: { profile: "Answering" }, goal: "Find out.", model, dir: process.argv[2] }).run();`;

const locksIn = (dir) => readdirSync(dir).filter((name) => name.endsWith(".lock"));

it("refuses a folder that another process holds, until that process is killed", async () => {
  const task = newTask({}, [submit()]);
  const built = new URL("../../dist/index.js", import.meta.url).href;
  const holder = spawn(process.execPath, ["--input-type=module", "-e", HOLDER, built, task.dir]);
  onTestFinished(() => void holder.kill("SIGKILL"));
  await once(holder.stdout, "data");

  const inUse = `is in use by a session that is still running, in process ${holder.pid}`;
  await expect(task.run()).rejects.toThrow(inUse);
  expect(() => task.session().answer("Yes.")).toThrow(inUse);
  expect(() => task.session().decide("approved")).toThrow(inUse);

  holder.kill("SIGKILL");
  await once(holder, "close");
  expect((await task.run()).kind).toBe("completed");
  expect(locksIn(task.dir)).toEqual([]);
});

it("knows a folder again through a link", async () => {
  const task = newTask({}, [submit()]);
  const first = task.run();
  symlinkSync(task.dir, `${task.home}/link`);
  await expect(task.run({ dir: `${task.home}/link` })).rejects.toThrow("still running");
  expect((await first).kind).toBe("completed");
});

it("takes no answer while an attempt is under way", async () => {
  const task = newTask({ tools: ["need_input"] }, [call("need_input", { question: "Which?" }), submit()]);
  await task.run();
  task.session().answer("Red.");
  const second = task.run();
  expect(() => task.session().answer("Blue.")).toThrow("still running");
  expect((await second).kind).toBe("completed");
});

it("believes a lock from another machine only while it is being renewed", async () => {
  const task = newTask({}, [submit()]);
  const lock = `${task.dir}/session-1.lock`;
  mkdirSync(task.dir);
  writeFileSync(lock, JSON.stringify({ machine: "another", pid: 1, started: "", instance: "", folder: "" }));
  await expect(task.run()).rejects.toThrow("still running");
  utimesSync(lock, 0, 0);
  expect((await task.run()).kind).toBe("completed");
});
