import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { parseConfig } from "@ancalagon/config";
import { runCommand } from "@ancalagon/sandbox";
import { expect, onTestFinished, test, vi } from "vitest";
import { makeGuestCommand } from "./sandbox.ts";

test("without the loader's guards, a program's process still reaches no file, process, key or server", async () => {
  const dir = mkdtempSync(`${tmpdir()}/guest-`);
  writeFileSync(`${dir}/file`, "");
  const server = createServer((socket) => socket.end()).listen(0, "127.0.0.1");
  await once(server, "listening");
  vi.stubEnv("OPENAI_API_KEY", "sk-made-up");
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
    rmSync(dir, { recursive: true });
  });
  const script = `
    const acts = {
      read: () => fs.readFileSync(${JSON.stringify(`${dir}/file`)}),
      write: () => fs.writeFileSync("${dir}/made", ""),
      database: () => new (require("node:sqlite").DatabaseSync)("${dir}.db").exec("create table t (a)"),
      spawn: () => child_process.execFileSync("/bin/true"),
      key: () => process.env.OPENAI_API_KEY.length,
      connect: () => events.once(net.connect(${server.address().port}, "127.0.0.1"), "connect"),
    };
    Promise.allSettled(Object.entries(acts).map(async ([name, act]) => (await act(), console.log(name))));`;
  onTestFinished(() => rmSync(`${dir}.db`, { force: true }));
  const reached = async (command) => `${(await runCommand(command)).stdout}`.split("\n").filter(Boolean).toSorted();

  const confined = makeGuestCommand(parseConfig({}).config);
  const plain = { ...confined, program: process.execPath, env: process.env, args: ["-e", script] };
  expect(await reached(plain)).toEqual(["connect", "database", "key", "read", "spawn", "write"]);
  const args = [...confined.args.slice(0, -1), "-e", `console.log("ran");${script}`];
  expect(await reached({ ...confined, args })).toEqual(["ran"]);
});
