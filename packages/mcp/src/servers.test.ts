import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { callTool } from "@ancalagon/tools";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { mcpServers } from "./index.ts";

const REFERENCE = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");
const command = [process.execPath, REFERENCE, "stdio"];

/** The reference server's own HTTP entry listens on every interface, so it is put behind a loopback listener here. */
async function referenceOverHttp() {
  const { StreamableHTTPServerTransport } = createRequire(REFERENCE)(
    "@modelcontextprotocol/sdk/server/streamableHttp.js",
  );
  const reference = (await import(REFERENCE.replace(/index\.js$/, "server/index.js"))).createServer();
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID });
  await reference.server.connect(transport);
  const http = createServer((request, response) => {
    if (request.headers.authorization === "Bearer made-up") void transport.handleRequest(request, response);
    else response.writeHead(403).end("no token");
  }).listen(0, "127.0.0.1");
  await once(http, "listening");
  return { url: `http://127.0.0.1:${http.address().port}/mcp`, close: () => http.close().closeAllConnections() };
}

let http;
let servers;
beforeAll(async () => {
  vi.stubEnv("TOKEN", "Bearer made-up").stubEnv("WITHHELD", "kept back");
  http = await referenceOverHttp();
  const effects = { echo: "none" };
  servers = mcpServers({
    local: { command: command[0], args: command.slice(1), effects, env: { GIVEN: "plainly" }, pass_env: ["TOKEN"] },
    remote: { url: http.url, effects, headers_env: { Authorization: "TOKEN" } },
  });
});
afterAll(async () => {
  await servers.close();
  http.close();
  vi.unstubAllEnvs();
});

async function use(name, args, from = servers) {
  const gated = { tool: await from.tool(name), before: [], after: [] };
  const ctx = { signal: new AbortController().signal, workspace: { relativise: String, mask: String } };
  return callTool(gated, JSON.stringify(args), ctx);
}

describe.each(["local", "remote"])("the reference server, %s", (server) => {
  test("runs a tool", async () => {
    expect((await use(`${server}_get-sum`, { a: 2, b: 40 })).text).toBe("The sum of 2 and 40 is 42.");
  });

  test("is not sent arguments that break its schema", async () => {
    expect((await use(`${server}_get-sum`, { a: "x" })).text).toMatch(/did not run.*\n.*"b".*\na: .*"number"/);
  });

  test("is not sent an argument that it does not list", async () => {
    const { text } = await use(`${server}_get-sum`, { a: 1, b: 2, c: 3 });
    expect(text).toContain("c: not a known key. The keys here are: a, b");
  });

  test("has unsafe tools, whatever it says of them, unless the config says otherwise", async () => {
    const tools = await Promise.all(["get-sum", "echo"].map((name) => servers.tool(`${server}_${name}`)));
    expect(tools.map((tool) => tool.effect)).toEqual(["unsafe", "none"]);
  });

  test("has its images left out, with a word on that", async () => {
    expect((await use(`${server}_get-tiny-image`, {})).text).toContain("[Left out: image/png data");
  });

  test("lists its tools when one is misnamed", async () => {
    await expect(servers.tool(`${server}_ecko`)).rejects.toThrow(`Available: ${server}_echo, `);
  });
});

test("a program gets only the variables that the config gives it", async () => {
  const env = JSON.parse((await use("local_get-env", {})).text);
  expect([env.GIVEN, env.TOKEN, env.WITHHELD]).toEqual(["plainly", "Bearer made-up", undefined]);
});

test("a server's own error is a failed call", async () => {
  const { status, text } = await use("local_get-resource-reference", { resourceId: -1 });
  expect([status, text]).toEqual(["failed", expect.stringContaining("failed: Invalid resourceId")]);
});

/** A server with one tool. */
const TINY = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
    "tools/list": { tools: [{ name: "rename.symbol", inputSchema: { type: "object" } }] },
  }[method];
  if (result) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
})`;

test.each([
  [() => ({ command: ["no-such-program"] }), "no-such-program ENOENT"],
  [() => ({ command: ["sh", "-c", "echo no project is open >&2; read _"] }), "It printed: no project is open"],
  [() => ({ command: ["sh", "-c", "cat >/dev/null"], timeout_s: 0.1 }), "timed out"],
  [() => ({ command, pass_env: ["NOT_SET"] }), "the variable NOT_SET is not set"],
  [() => ({ command: [process.execPath, "-e", TINY], effects: { rename: "none" } }), "It has: rename.symbol"],
  [() => ({ url: http.url }), "no token"],
  [() => ({}), "either command or url"],
])("a server that cannot be used says why (%#)", async (settings, reason) => {
  const broken = mcpServers({ s: settings() });
  onTestFinished(() => broken.close());
  await expect(broken.tool("s_echo")).rejects.toThrow(reason);
});
