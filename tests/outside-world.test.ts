import { once } from "node:events";
import { createServer } from "node:http";
import { call } from "@ancalagon/testing";
import { expect, onTestFinished, test } from "vitest";
import { project, REPOSITORY } from "./support/cli.ts";
import { answer } from "./support/tree.ts";

const REFERENCE = `${REPOSITORY}/packages/mcp/node_modules/@modelcontextprotocol/server-everything/dist/index.js`;

const config = (tools, more = "") => `${more}
[model]
name = "scripted"
[run]
goal = "Look around."
[roles.root]
profile = "Answering"
tools = ${JSON.stringify(tools)}
`;

test("in a run, shell cannot read secrets or the run's state, nor change the config", async () => {
  const toml = config(["shell"], '[workspace]\nwrite_roots = ["."]');
  const command = "cat a.txt .env deep/key.pem run/config.json; env; echo > ancalagon.toml; rm .env; echo hi > new";
  const files = { "ancalagon.toml": toml, "a.txt": "plain\n", ".env": "SECRET", "deep/key.pem": "SECRET" };
  const p = await project(files, [call("shell", { command }), answer("done")]);
  p.env.OPENAI_API_KEY = "sk-made-up-SECRET";
  expect((await p.run()).code).toBe(0);
  expect(p.results()[0]).toMatch(/plain\n.*\.env: Permission denied\n.*key.pem: Permission denied\n.*No such file/);
  expect(p.results()[0]).not.toMatch(/SECRET|withheld/);
  expect(["ancalagon.toml", ".env", "new"].map(p.read)).toEqual([toml, "SECRET", "hi\n"]);
});

test("with no sandbox, a role with shell is refused unless the config opts out", async () => {
  const p = await project({ "ancalagon.toml": config(["shell"]) }, [
    call("shell", { command: "echo ran" }),
    answer(""),
  ]);
  p.env.PATH = p.dir;
  const refused = await p.run();
  expect([refused.code, p.exists("run")]).toEqual([2, false]);
  expect(refused.stderr).toMatch(/roles.root.tools: .*apt install bubblewrap/);

  p.write("ancalagon.toml", config(["shell"], '[sandbox]\nstrategy = "none"'));
  expect((await p.run()).code).toBe(0);
  expect(p.results()[0]).toBe("[Exit code 0.]\nran");
});

test("fetch_url and an MCP server's tools are a config entry away", async () => {
  const site = createServer((_, response) => response.writeHead(200, { "content-type": "text/html" }).end("<p>Hi"));
  await once(site.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void site.close());
  const host = `127.0.0.1:${site.address().port}`;
  const tables = `[fetch]
domains = ["${host}"]
[mcp.list]
command = ${JSON.stringify([process.execPath, REFERENCE])}
pass_env = ["BRIDGE_KEY"]`;
  const p = await project({ "ancalagon.toml": config(["fetch_url", "list_get-env", "list_dir"], tables) }, [
    [call("fetch_url", { url: `http://${host}` }), call("list_get-env"), call("list_dir", { path: "." })],
    answer("done"),
  ]);
  p.env.BRIDGE_KEY = "made-up-key";
  expect((await p.run()).code).toBe(0);
  const [page, env, listing] = p.results();
  expect([page, JSON.parse(env).BRIDGE_KEY]).toEqual([`[http://${host}/, status 200]\nHi`, "[key withheld]"]);
  expect(listing).toContain("ancalagon.toml");
  expect(p.lines("run/tasks/root/ledger.jsonl").flatMap(({ tool }) => tool ?? [])).toEqual(["list_get-env"]);
});

test("check names a bad domain, an empty list of them and a server that will not start", async () => {
  const tables = '[fetch]\ndomains = ["https://a.test/"]\n[mcp.x]\ncommand = ["no-such-program"]';
  const { code, stderr } = await (
    await project({ "ancalagon.toml": config(["fetch_url", "x_y"], tables) })
  ).cli("check");
  expect(code).toBe(2);
  for (const fault of ["domains[0]: must be a host", "may fetch nothing", "ENOENT"]) expect(stderr).toContain(fault);
});
