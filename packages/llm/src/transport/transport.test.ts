import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect, createServer as createTcpServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { call, httpError, scriptedServer } from "@ancalagon/testing";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { delta, frames, json, modelAt, rig } from "../../test/rig.ts";

const HELLO = json({ choices: [{ message: { content: "Hi." } }] });

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

it("gives up on a closed port after under two seconds of waiting, and names the address", async () => {
  const server = await scriptedServer([]);
  await server.close();
  const { ask, waits } = modelAt(server.url);
  expect(await ask()).toMatchObject({
    kind: "unavailable",
    reason: expect.stringContaining(`${server.url} cannot be reached`),
  });
  expect(waits.reduce((sum, ms) => sum + ms)).toBeLessThan(2000);
});

it("says when a port does not speak HTTP", async () => {
  const port = await listening(createTcpServer((socket) => socket.once("data", () => socket.end("SSH-2.0\r\n"))));
  expect((await modelAt(`http://127.0.0.1:${port}`).ask()).reason).toContain("not HTTP");
});

it("hangs up on a reply that passes 128 MiB, and does not ask again", async () => {
  const comment = `: ${"x".repeat(2 ** 20)}\n\n`;
  const closed = Promise.withResolvers();
  const write = (response) => {
    response.write(frames(delta({ content: "Hi" })));
    response.on("close", closed.resolve).on("drain", () => response.write(comment));
    response.write(comment);
  };
  const { ask, requests } = await rig([{ write }]);
  expect(await ask()).toMatchObject({ kind: "failed", reason: expect.stringContaining("over 128 MiB") });
  await closed.promise;
  expect(requests).toHaveLength(1);
});

it("keeps one connection for many turns", async () => {
  const ports = new Set();
  const write = (response) => {
    ports.add(response.socket.remotePort);
    response.end('data: {"choices":[{"delta":{"content":"Hi."}}]}\n\ndata: [DONE]\n\n');
  };
  const { ask } = await rig([{ write }]);
  for (let turn = 0; turn < 3; turn++) await ask().then(() => new Promise(setImmediate));
  expect(ports.size).toBe(1);
});

it("reads the key when it is made", async () => {
  const env = { OPENAI_API_KEY: "sk-early" };
  const { ask, requests } = await rig(["Hi."], { api_key_env: "OPENAI_API_KEY" }, env);
  delete env.OPENAI_API_KEY;
  await ask();
  expect(requests[0].headers.authorization).toBe("Bearer sk-early");
});

describe("the built package", () => {
  const PROGRAM = `
    const { serverModel } = await import(process.argv[1]);
    const clock = { now: Date.now, sleep: async (ms) => void waits.push(ms) };
    const waits = [];
    const model = serverModel({ name: "m", base_url: process.argv[2], headers: { "X-A": "b" } }, { env: process.env, clock });
    const messages = [{ role: "user", text: "Go." }];
    const result = await model.complete({ task: "t", turn: 1, system: "", messages, tools: [], signal: new AbortController().signal, notify() {} });
    console.log(JSON.stringify({ result, waits }));`;
  const built = new URL("../../dist/index.js", import.meta.url).href;
  const run = async (url, env = {}) => {
    const args = ["--input-type=module", "-e", PROGRAM, built, url];
    return JSON.parse((await promisify(execFile)(process.execPath, args, { env })).stdout);
  };

  let dir;
  beforeAll(() => {
    dir = mkdtempSync(join(tmpdir(), "tls-"));
    const names = "subjectAltName=DNS:model.localhost,IP:127.0.0.1";
    const args = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=test -addext ${names}`;
    execFileSync("openssl", args.split(" "), { cwd: dir, stdio: "ignore" });
  });
  afterAll(() => rmSync(dir, { recursive: true }));
  const secureServer = () => {
    const files = { key: readFileSync(join(dir, "key")), cert: readFileSync(join(dir, "cert")) };
    return listening(createSecureServer(files, (_, response) => HELLO.write(response)));
  };

  it("streams and reads errors", async () => {
    const { url, requests } = await rig([httpError(429, "Slow", { "Retry-After": "3" }), call("read")]);
    expect(await run(url, { OPENAI_API_KEY: "sk-key", OPENAI_BASE_URL: url })).toMatchObject({
      result: { blocks: [{ name: "read" }] },
      waits: [expect.closeTo(3000, -2)],
    });
    expect(requests[1].headers).toMatchObject({
      authorization: "Bearer sk-key",
      "x-a": "b",
      "content-type": "application/json",
    });
  });

  it("trusts a certificate only when NODE_EXTRA_CA_CERTS has it", async () => {
    const url = `https://127.0.0.1:${await secureServer()}`;
    expect((await run(url)).result.reason).toContain("NODE_EXTRA_CA_CERTS");
    expect((await run(url, { NODE_EXTRA_CA_CERTS: join(dir, "cert") })).result.kind).toBe("reply");
  });

  it("goes through HTTPS_PROXY, except to this machine's own address", async () => {
    const port = await secureServer();
    const tunnels = [];
    const proxy = createServer().on("connect", ({ url }, socket) => {
      tunnels.push(url);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      const onward = connect(port, "127.0.0.1").on("error", () => socket.destroy());
      socket
        .on("error", () => onward.destroy())
        .pipe(onward)
        .pipe(socket);
    });
    const env = { HTTPS_PROXY: `http://127.0.0.1:${await listening(proxy)}`, NODE_EXTRA_CA_CERTS: join(dir, "cert") };
    for (const host of ["model.localhost", "127.0.0.1"]) {
      expect((await run(`https://${host}:${port}`, env)).result.kind).toBe("reply");
    }
    expect(tunnels).toEqual([`model.localhost:${port}`]);
  });
});
