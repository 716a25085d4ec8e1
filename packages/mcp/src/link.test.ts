import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { expect, onTestFinished, test, vi } from "vitest";
import { mcpServers } from "./index.ts";
import { formatResult } from "./result.ts";

function open(settings, cwd = import.meta.dirname) {
  const servers = mcpServers({ s: settings }, { cwd });
  onTestFinished(() => servers.close());
  return async (name) => (await servers.tool(`s_${name}`)).run({}, { signal: new AbortController().signal });
}

async function listen(handle) {
  const http = createServer(handle).listen(0, "127.0.0.1");
  await once(http, "listening");
  onTestFinished(() => http.close().closeAllConnections());
  return `http://127.0.0.1:${http.address().port}/mcp`;
}

/** Answers as a server of the older revisions does. It is also the text of a program. */
function answer({ method, params }) {
  const serverInfo = { name: "s", version: "1" };
  if (method === "initialize")
    return { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
  const tools = ["work", "die", "die_once", "leave"].map((name) => ({ name, inputSchema: { type: "object" } }));
  return method === "tools/list" ? { tools } : { content: [{ type: "text", text: "done" }] };
}

/** A program that logs each call, and dies in those that say so. */
function startFrail(effects) {
  const dir = mkdtempSync(join(tmpdir(), "mcp-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const program = `const fs = require("fs");
    require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const request = JSON.parse(line), name = request.params?.name, isFirst = !fs.existsSync("log");
      if (name) fs.appendFileSync("log", name + " ");
      if (name === "die" || (name === "die_once" && isFirst)) console.error("Out of memory"), process.exit(1);
      if ("id" in request) console.log(JSON.stringify({ jsonrpc: "2.0", id: request.id, result: (${String(answer)})(request) }));
      if (name === "leave") fs.writeFileSync("pid", String(process.pid)), process.exit(0);
    })`;
  const use = open({ command: [process.execPath, "-e", program], effects }, dir);
  return { use, readLog: (name = "log") => readFileSync(join(dir, name), "utf8").trim() };
}

test("a program that dies in an unsafe call is started again for the next, and that call is not repeated", async () => {
  const { use, readLog } = startFrail({});
  await expect(use("die")).rejects.toThrow(
    /gave no result.*Out of memory.*may or may not have taken effect.*started afresh/,
  );
  expect([await use("work"), readLog()]).toEqual(["done", "die work"]);
});

test("an unsafe call is not made on a program that has started afresh, until the model has heard of that", async () => {
  const { use, readLog } = startFrail({ leave: "none" });
  await use("leave");
  await vi.waitFor(() => expect(() => process.kill(Number(readLog("pid")), 0)).toThrow("ESRCH"), 30_000);
  await expect(use("work")).rejects.toThrow("started afresh");
  expect([readLog(), await use("work"), readLog()]).toEqual(["leave", "done", "leave work"]);
});

test("a safe call that a program dies in is made once more, and no oftener", async () => {
  const { use, readLog } = startFrail({ "*": "repeatable" });
  expect(await use("die_once")).toMatch(/^done/);
  await expect(use("die")).rejects.toThrow("gave no result");
  expect(readLog()).toBe("die_once die_once die die");
});

/** A server over HTTP that knows one session at a time. */
async function startSessions({ status = 404, beforeCall = async () => {} } = {}) {
  const state = { session: 0, calls: 0 };
  const url = await listen(async (request, response) => {
    const message = request.method === "POST" ? await json(request) : {};
    if (message.method === "initialize") state.session++;
    else if (request.headers["mcp-session-id"] !== String(state.session))
      return response.writeHead(status).end("No such session");
    if (!("id" in message)) return response.writeHead(request.method === "POST" ? 202 : 405).end();
    if (message.method === "tools/call") await beforeCall(state.calls++);
    const headers = { "content-type": "application/json", "mcp-session-id": String(state.session) };
    return response
      .writeHead(200, headers)
      .end(JSON.stringify({ jsonrpc: "2.0", id: message.id, result: answer(message) }));
  });
  return { state, use: open({ url }) };
}

test.each([404, 400])(
  "a session that has ended, as a %i says, is begun anew, and the call runs once",
  async (status) => {
    const { state, use } = await startSessions({ status });
    await use("work");
    state.session += 10;
    expect(await use("work")).toMatch(/^done\n.*started afresh/);
    expect(state).toEqual({ session: 12, calls: 2 });
  },
);

test("a call over HTTP outlasts the time limit that fetch has of its own", async () => {
  const usual = getGlobalDispatcher();
  setGlobalDispatcher(new Agent({ headersTimeout: 1 }));
  onTestFinished(() => setGlobalDispatcher(usual));
  const { use } = await startSessions({ beforeCall: () => setTimeout(1600) });
  expect(await use("work")).toBe("done");
});

function addTool(server) {
  server.registerTool("work", {}, () => ({ content: [{ type: "text", text: "done" }] }));
  return server;
}

test("a server that speaks only the revision of 2026-07-28 works over HTTP", async () => {
  const handler = createMcpHandler(() => addTool(new McpServer({ name: "s", version: "1" })), { legacy: "reject" });
  const url = await listen(async (request, response) => {
    const { method, headers } = request;
    const body = method === "POST" ? JSON.stringify(await json(request)) : undefined;
    const reply = await handler.fetch(new Request(url, { method, headers, body }));
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  expect(await open({ url })("work")).toBe("done");
});

test("a program that speaks only that revision works", async () => {
  const program = `import { McpServer } from "@modelcontextprotocol/server";
    import { serveStdio } from "@modelcontextprotocol/server/stdio";
    serveStdio(() => (${String(addTool)})(new McpServer({ name: "s", version: "1" })), { legacy: "reject" });`;
  expect(await open({ command: [process.execPath, "--input-type=module", "-e", program] })("work")).toBe("done");
});

test.each([
  [["Found 1."], { at: [16] }, 'Found 1.\n{"at":[16]}'],
  [[], { at: 1 }, '{"at":1}'],
  [['{ "b": 2, "a": 1 }'], { a: 1, b: 2 }, '{ "b": 2, "a": 1 }'],
  [["main"], { result: "main" }, "main"],
  [["a", "b"], { result: ["a", "b"] }, "a\nb"],
])("the texts %j with the data %j are shown with nothing lost or repeated", (texts, structuredContent, shown) => {
  expect(formatResult({ content: texts.map((text) => ({ type: "text", text })), structuredContent })).toBe(shown);
});
