import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { callTool, fetchUrl } from "../index.ts";

async function serve(respond) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    respond(response, request.url);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const { port } = server.address();
  return { port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}`, asked };
}

const page = (type, body, headers) => (response) =>
  response.writeHead(200, { "content-type": type, ...headers }).end(body);

function get(url, domains = ["127.0.0.1"]) {
  const ctx = { signal: new AbortController().signal, workspace: { relativise: String, mask: String } };
  return callTool({ tool: fetchUrl(domains), before: [], after: [] }, JSON.stringify({ url }), ctx);
}

test("a page comes back as its text, in its own encoding", async () => {
  const html = '<style>p{}</style><script>run()</script><h1>Café</h1><p>a &lt; b, <a href="/next">more</a></p>';
  const { url } = await serve(page("text/html; charset=ISO-8859-1", Buffer.from(html, "latin1")));
  expect((await get(url)).text).toBe(`[${url}/, status 200]\nCafé\n\na < b, more [/next]`);
});

test("JSON comes back as it is, and an image is refused", async () => {
  expect((await get((await serve(page("application/ld+json", '{"a":"<b>"}'))).url)).text).toContain('{"a":"<b>"}');
  expect((await get((await serve(page("image/png", "x"))).url)).text).toContain("is image/png, not text");
});

test("an address that is not listed is never contacted", async () => {
  const { url, host, port, asked } = await serve(page("text/plain", "hello"));
  const refusals = [
    [url, ["localhost"]],
    [url, [`127.0.0.1:${port + 1}`]],
    [`http://localhost:${port}`, ["*.localhost", "host"]],
    [`http://localhost@${host}`, ["localhost", host]],
    [`ftp://${host}`, [host]],
    [host, [host]],
  ];
  for (const [address, domains] of refusals) expect((await get(address, domains)).text).toMatch(/ is not (on|an) /);
  expect(asked).toEqual([]);
  expect((await get(url, [host])).text).toContain("hello");
});

test("each redirect is checked", async () => {
  const other = await serve(page("text/plain", "elsewhere"));
  const next = { "/": "/hop", "/hop": other.url, "/loop": "/loop" };
  const { url, host } = await serve((response, path) => response.writeHead(302, { location: next[path] }).end());
  expect((await get(url, [host])).text).toContain(`/hop redirects to ${other.url}, which is not on a domain`);
  expect(other.asked).toEqual([]);
  expect((await get(url, [host, other.host])).text).toBe(`[${other.url}/, status 200]\nelsewhere`);
  expect((await get(`${url}/loop`)).text).toContain("redirects more than 10 times");
});

test("the size limit counts unpacked bytes, and the cut is said", async () => {
  const { url } = await serve(page("text/plain", gzipSync("a".repeat(2 ** 24)), { "content-encoding": "gzip" }));
  const [heading, body] = (await get(url)).text.split("\n");
  expect([heading, body.length]).toEqual([expect.stringContaining("only its first 5 MiB"), 5 * 2 ** 20]);
});

test("an error page and a broken connection are failures with their cause", async () => {
  const missing = await get((await serve((response) => response.writeHead(404).end("no such page"))).url);
  expect([missing.status, missing.text]).toEqual(["failed", expect.stringMatching(/status 404\]\nno such page/)]);
  expect((await get((await serve((response) => response.destroy())).url)).text).toMatch(/not be fetched: other side/);
});
