import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { call, scriptedServer } from "@ancalagon/testing";
import * as v from "valibot";
import { expect, it, onTestFinished, vi } from "vitest";
import { newTask, submit, tool } from "../../test/rig.ts";
import { defineRun } from "../index.ts";

const KEY = "hush-0123456789-abcdefghij-hush";

function storedIn(dir) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8")).join("\n");
}

it.each([
  ["the key after Bearer", { headers_env: { Authorization: "GATE" } }, { GATE: `Bearer ${KEY}` }, KEY],
  ["a key of eight characters", { api_key_env: "GATE" }, { GATE: "hush-123" }, "hush-123"],
  ["OPENAI_API_KEY, though it is not in use", { api_key_env: "GATE" }, { OPENAI_API_KEY: KEY }, KEY],
])("masks %s", async (...row) => {
  const [, settings, env, shown] = row;
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  await using server = await scriptedServer([call("env"), submit()]);
  const model = { name: "m", base_url: server.url, ...settings };
  const task = newTask({ tools: [tool("env", () => `KEY=${shown}`)] }, [], { model });
  await task.run();
  expect(task.results()[0]).toBe("KEY=[key withheld]");
});

it("stores and sends no key that is cited, searched for, put in by a hook, or written by the model", async () => {
  const before = { send: [() => ({ kind: "rewrite", value: { token: KEY } })] };
  const calls = [
    call("cite", { path: "a.txt", start_line: 1, note: "n" }),
    call("ripgrep", { pattern: KEY }),
    call("send"),
  ];
  const role = { tools: ["cite", "ripgrep", tool("send", () => "sent")], before, approve: ["send"] };
  const events = [];
  const task = newTask(role, [calls, [KEY, submit(KEY)]], { secrets: [KEY], onEvent: (event) => events.push(event) });
  writeFileSync(`${task.home}/a.txt`, `key = ${KEY}\n`);
  const blocked = await task.run();
  task.session().decide("approved");
  const outcome = await task.run();
  expect(outcome).toMatchObject({ kind: "completed", value: { text: "[key withheld]" } });
  expect(task.lines("citations")[0].evidence.quote).toContain("key = [key withheld]");
  expect(storedIn(task.dir) + JSON.stringify([blocked, task.requests, events])).not.toContain("hush");
});

it("stores and sends no key that is in the reason for a denial", async () => {
  const events = [];
  const role = { tools: ["list_dir"], approve: ["list_dir"] };
  const task = newTask(role, [call("list_dir", { path: "." }), submit()], { onEvent: (event) => events.push(event) });
  await task.run();
  // Whoever decides may not have the key, and then cannot mask it in the ledger.
  task.session().decide("denied", `not with ${KEY}`);
  await task.run({ secrets: [KEY] });
  expect(task.results()[0]).toBe("Not run: the operator denied this call. not with [key withheld]");
  expect(storedIn(`${task.dir}/tools`) + JSON.stringify([task.requests, events])).not.toContain("hush");
});

it("stores no key that is in an error", async () => {
  const run = defineRun({ input: v.any(), answer: v.string(), run: () => Promise.reject(new Error(`bad ${KEY}`)) });
  const task = newTask({ profile: "Deterministic", run }, [], { secrets: [KEY] });
  expect((await task.run()).error).toBe("The function failed: bad [key withheld]");
  expect(storedIn(task.dir)).not.toContain("hush");
});

it.each([
  ["whose end is cut off", KEY, `a ${KEY.slice(0, 20)}…`, "a [key withheld]…"],
  ["whose start is cut off", KEY, `…${KEY.slice(-20)} b`, "…[key withheld] b"],
  ["as JSON writes it", 'hush"hush', { a: 'hush"hush' }, '{\n "a": "[key withheld]"\n}'],
])("masks a key %s", async (...row) => {
  const [, key, output, shown] = row;
  const task = newTask({ tools: [tool("show", () => output)] }, [call("show"), submit()], { secrets: [key] });
  await task.run();
  expect(task.results()[0]).toBe(shown);
});
