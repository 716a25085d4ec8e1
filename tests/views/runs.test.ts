import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { verifyRun } from "@ancalagon/inspect";
import { sessionFor } from "@ancalagon/session";
import { call, scriptedModel } from "@ancalagon/testing";
import { createViews } from "@ancalagon/views";
import { expect, test } from "vitest";
import { makeJar, makeZip } from "../../packages/views/test/samples.ts";
import { describer } from "../map/describer.ts";
import { project } from "../support/cli.ts";
import { quickProject } from "../support/in-process.ts";
import { makeFolder } from "./bench.ts";

const quoting = (path, quote, line = 1) => ({ path, start_line: line, end_line: line, quote });
const answering = (...evidence) => call("submit_answer", { text: "So.", evidence });

const GATED = `model.name = "m"\nrun.goal = "Look."\n[roles.root]\nprofile = "Answering"\ntools = ["cite", "write_file"]\n`;

test("a quote from a view passes the gate, is marked as derived, and is verified without the cache", async () => {
  const path = "lib/app.zip!/rates.txt";
  const p = await project({ "lib/app.zip": makeZip({ "rates.txt": "rate 4\n" }) }, [
    answering(quoting(path, "rate 5")),
    answering(quoting(path, "rate 4")),
  ]);
  expect((await p.cli("ask", "Which rate?", "--model", "m", "--run-dir", "run")).code).toBe(0);
  expect(p.results()[0]).toContain("1 of 1 quote did not match");
  await p.on("report", "--output", "report.html");
  expect(p.read("report.html")).toContain("derived from lib/app.zip<");

  const cached = readdirSync(p.env.XDG_CACHE_HOME, { recursive: true }).find((name) => /\/[\da-f]{32}$/.test(name));
  expect(readFileSync(join(p.env.XDG_CACHE_HOME, cached), "utf8")).toBe("rate 4\n");
  writeFileSync(join(p.env.XDG_CACHE_HOME, cached), "rate 9\n");
  expect((await p.on("verify")).stdout).toMatch(/^intact .*rates.txt, line 1 \(derived from lib\/app.zip\)/);
  p.write("v2/lib/app.zip", makeZip({ "rates.txt": "rate 45\n" }));
  expect((await p.on("verify", "--against", "v2", "--json")).json.citations).toMatchObject([{ status: "changed" }]);
});

test("a question about one file reaches it and its view, and nothing beside it", async () => {
  const p = await project({ "lib/a.zip": makeZip({ b: "rate 4" }), "lib/c": "rate 5" }, [
    call("ripgrep", { pattern: "^rate" }),
    answering(quoting("a.zip!/b", "rate 4")),
  ]);
  const { stdout } = await p.cli("ask", "Which rate?", "--in", "lib/a.zip", "--model", "m", "--run-dir", "run");
  expect(p.results()[0].match(/.*:rate.*/g)).toEqual(["a.zip!/b:1:rate 4"]);
  expect(stdout).toContain("(intact, derived)");
});

test("the view of a file that an agent wrote cannot be cited", async () => {
  const config = `workspace.write_roots = ["out"]\n${GATED}`;
  const p = await quickProject({ "ancalagon.toml": config }, [
    call("write_file", { path: "out/a.min.js", content: "rate(4)" }),
    call("cite", { path: "out/a.min.js!/a.js", start_line: 1, note: "" }),
    call("submit_answer", { text: "So." }),
  ]);
  await p.go();
  expect(p.results()[1]).toContain("may hold an agent's own words");
});

test("a config's own converter cannot be changed by a tool, and is not run for a stranger's run", async () => {
  const config = `workspace.write_roots = ["."]\n${GATED}[views.up]\nextensions = [".x"]\ncommand = ["sh", "up.sh", "{input}"]`;
  const p = await quickProject(
    { "ancalagon.toml": config, "up.sh": 'echo >> ran; tr a-z A-Z < "$1"', "a.x": "rate 4" },
    [
      call("write_file", { path: "up.sh", content: "" }),
      call("cite", { path: "a.x!/a.x.txt", start_line: 1, note: "" }),
      call("submit_answer", { text: "So." }),
    ],
  );
  await p.go();
  expect(p.results().slice(0, 2)).toEqual([
    expect.stringContaining("no tool may change"),
    expect.stringContaining("RATE 4"),
  ]);
  const verify = (name) => p.look((run) => verifyRun(run, { all: true }), name);
  expect(await verify("run")).toMatchObject([{ status: "intact", derived_from: "a.x" }]);
  cpSync(p.path("run"), p.path("brought"), { recursive: true });
  expect(await verify("brought")).toMatchObject([
    { status: "missing", fault: expect.stringContaining("not known to be yours") },
  ]);
  expect(p.read("ran")).toBe("\n\n");
});

test("a walk counts what is in a view, and is partial if the view leaves something out", async () => {
  const walk = `import { defineTraversal } from "@ancalagon/traversal";
import * as v from "valibot";
export default defineTraversal({
  input: v.object({}), answer: v.unknown(),
  walk: async (_, { files, read }) => Promise.all((await files("a.zip!")).map(async (path) => [path, await read(path)])),
});`;
  const config = '[roles.root]\nprofile = "Deterministic"\nrun = { module = "./walk.ts", name = "default" }';
  const zip = makeZip({ "b.zip": makeZip({ c: "one\n" }), "../x": "" });
  const { code, json } = await (await project({ "a.zip": zip, "walk.ts": walk, "ancalagon.toml": config })).run();
  expect([code, json.value.answer]).toEqual([4, [["a.zip!/b.zip!/c", "one\n"]]]);
  expect(json.value.coverage).toMatchObject({
    lines: { total: 1 },
    unread: [{ path: "a.zip!/../x", reason: "It is left out, as its name leads out of the archive." }],
  });
});

test("a jar is mapped and described as its source would be, and a folder's map names its views", async () => {
  const p = await project({ "lib/app.jar": makeJar() }, describer);
  expect((await p.cli("map", "lib", "--json")).json.left_out.not_entered).toEqual(["app.jar!"]);
  const { code, stderr, json } = await p.cli("map", "lib/app.jar", "--model", "scripted", "--json");
  expect(code, stderr).toBe(0);
  expect(json.described.units).toEqual({ described: 3, total: 3 });
  expect(JSON.parse(p.read("ancalagon-map/map.json")).references).toContainEqual(
    expect.objectContaining({
      from: "shop/Till.class!/Till.java#Till.main",
      to: ["shop/Discount.class!/Discount.java#Discount.apply"],
      status: "resolved",
    }),
  );
  const { citations } = (await p.cli("verify", "--json")).json;
  expect(new Set(citations.map(({ status, derived_from }) => `${status} ${derived_from}`))).toEqual(
    new Set(["intact ../app.jar"]),
  );
});

test("one agent in a program reads views if it is given them", async () => {
  const folder = makeFolder();
  writeFileSync(join(folder, "a.zip"), makeZip({ b: "one" }));
  const results = [];
  await sessionFor({
    role: { name: "reader", profile: "Answering", tools: ["read_file"] },
    goal: "Read.",
    dir: makeFolder(),
    readRoots: [folder],
    views: createViews({ cacheDir: makeFolder() }),
    model: scriptedModel([call("read_file", { path: "a.zip!/b" }), call("submit_answer", { text: "So." })]),
    onEvent: (event) => event.kind === "tool_result" && results.push(event.text),
  }).run();
  expect(results[0]).toBe("1\tone");
});
