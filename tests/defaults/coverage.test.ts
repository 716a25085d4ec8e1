import { renameSync, writeFileSync } from "node:fs";
import { mermaidOf, reportOn, traceOf } from "@ancalagon/inspect";
import { lookAtRun } from "@ancalagon/runtime";
import { call } from "@ancalagon/testing";
import { reuseOf } from "@ancalagon/traversal";
import { HOST } from "@ancalagon/worker";
import { expect, test } from "vitest";
import { project } from "../support/cli.ts";
import { fileOf, program, word, written } from "../traversal/support.ts";

const look = (p, use, name = "run") => lookAtRun({ ...HOST, env: p.env }, { runDir: p.path(name) }, use);
const forecast = async (p, earlier = "run") => (await p.cli("run", "--reuse", earlier, "--dry-run", "--json")).json;
const shownTo = ({ messages }) => /\n1\t(.*)/.exec(messages[0].text)?.[1];
const lastResult = ({ messages }) => messages.at(-1).text;
const withRead = (source) => source.replace("{ files,", "{ files, list, outline, read,");

function withReviewer(files) {
  const config = files["ancalagon.toml"].replace("[roles.asked]", '[roles.asked]\nreview = { role = "critic" }');
  const critic = '[roles.critic]\nprofile = "Reviewing"\nbehaviour = "CRITIC"\ntools = ["read_file"]';
  return { ...files, "ancalagon.toml": `${config}\n${critic}` };
}

const review = ({ turn }) =>
  turn === 1 ? call("read_file", { path: "rules" }) : call("submit_answer", { approved: true, reason: "Fine." });

test("asks whose lines or reads changed during a pause are made again, and the run still replays, forks and is reused", async () => {
  const joined = 'return [...words, (await ask("joined", words)).answer];';
  const files = { ...written(program(joined)), "src/a": "old", "src/b": "b", "src/c": "c", lib: "before" };
  files["ancalagon.toml"] += "\n[limits]\nmax_model_calls = 4";
  const p = await project(files, (request) => {
    if (!fileOf(request))
      return call("submit_answer", { value: request.messages[0].text.includes("old") ? "OLD" : "NEW" });
    if (fileOf(request) !== "b") return word(shownTo(request));
    return request.turn === 1 ? call("read_file", { path: "lib" }) : word(/\t(\w+)/.exec(lastResult(request))[1]);
  });
  expect((await p.run()).code).toBe(3);
  p.write("src/a", "new");
  p.write("lib", "after");
  p.write("ancalagon.toml", files["ancalagon.toml"].replace("calls = 4", "calls = 40"));

  const { code, json } = await p.run("--config", "ancalagon.toml");
  expect(json.value).toMatchObject({ complete: true, answer: ["new", "after", "c", "NEW"], coverage: { asked: 4 } });
  expect(code).toBe(0);
  expect(p.server.requests.filter((request) => fileOf(request) === "c")).toHaveLength(1);

  const before = p.server.requests.length;
  const [replay, rerun] = await Promise.all([
    p.on("replay", "--json"),
    forecast(p),
    p.cli("fork", "--from", "run", "--at", "1", "--run-dir", "fork"),
  ]);
  expect(replay.json).toMatchObject({ same: true, tasks: 5 });
  expect(rerun).toMatchObject({ asks: [], reused: 4 });
  expect((await p.cli("run", "--run-dir", "fork")).json).toEqual(json.value);
  expect(p.server.requests).toHaveLength(before);
});

test.each([
  ["three times", "", 3],
  ["within max_asks", "max_asks = 3", 2],
])("an ask whose file keeps changing is made %s, and then named as stale", async (_, limit, times) => {
  const p = await project({ ...written(program(), limit), "src/a": "v", "src/b": "b" }, (request) => {
    if (fileOf(request) === "a") p.write("src/a", `${shownTo(request)}v`);
    return word(shownTo(request));
  });
  const { code, json } = await p.run();
  expect(json.value.coverage).toMatchObject({ asked: 2, answered: 1, stale: [{ input: { path: "src/a" } }] });
  expect([code, json.value.answer]).toEqual([4, ["v".repeat(times), "b"]]);
  expect(json.partial).toMatch(/^1 of 2 asks answered; 1 answer stale;/);
  const [replay, rerun] = await Promise.all([p.on("replay", "--json"), forecast(p)]);
  expect(replay.json.differences).toEqual([]);
  expect(rerun).toMatchObject({ asks: [{ input: { path: "src/a" } }], reused: 1 });
});

test("a replay leaves out an ask that the walk dropped because its file had gone", async () => {
  const p = await project({ ...written(), "src/a": "a" }, (request) => {
    if (fileOf(request) !== "a") return word("b");
    if (request.turn === 1) return call("read_file", { path: "src/a" });
    renameSync(p.path("src/a"), p.path("src/b"));
    return word("a");
  });
  expect((await p.run()).json.value.answer).toEqual(["b"]);
  expect((await p.on("replay", "--json")).json).toMatchObject({ same: true, skipped: [{}] });
});

test("a reused answer is asked for again when its file changes during the rerun", async () => {
  const p = await project({ ...written(), "src/a": "old" }, (request) => {
    if (fileOf(request) === "b") p.write("src/a", "new");
    return word(shownTo(request));
  });
  await p.run();
  p.write("src/b", "b");
  const { json } = await p.cli("run", "--reuse", "run", "--run-dir", "rerun");
  expect(json).toMatchObject({ complete: true, answer: ["new", "b"], coverage: { reused: 0 } });

  const reuse = (earlier, runDir) => () =>
    reuseOf(HOST, p.path(earlier), { runDir: p.path(runDir), config: p.path("ancalagon.toml") });
  expect(reuse("rerun", "run")).toThrow(/holds a run already/);
  expect(reuse("run", "rerun")).not.toThrow();
});

test("an ask that edits the file that it was shown is not made again for that", async () => {
  const files = written();
  const config = `${files["ancalagon.toml"].replace('"need_input"', '"append_file"')}\n[workspace]\nwrite_roots = ["src"]`;
  const p = await project({ ...files, "ancalagon.toml": config, "src/a": "a" }, [
    [call("read_file", { path: "src/a" }), call("append_file", { path: "src/a", content: "!" })],
    word("done"),
  ]);
  expect((await p.run()).json.value.complete).toBe(true);
  expect(p.read("src/a")).toBe("a!");
});

test("what a reviewer read counts, in the run and in a rerun, and so does a size that list_dir showed", async () => {
  const p = await project({ ...withReviewer(written()), "src/a": "a", rules: "one", "lib/x": "1" }, (request) => {
    if (!request.system.includes("CRITIC")) return request.turn === 1 ? call("list_dir", { path: "lib" }) : word("a");
    if (request.turn === 2) p.write("rules", "two");
    return review(request);
  });
  expect((await p.run()).json.value.complete).toBe(true);
  expect(p.lines("run/tasks/root/asks.jsonl").at(-1)).toMatchObject({
    edition: 2,
    why: expect.stringMatching(/^its reviewer/),
  });
  expect((await p.cli("run", "--reuse", "run", "--run-dir", "rerun")).json.coverage.reused).toBe(1);

  p.write("rules", "three");
  expect((await forecast(p, "rerun")).asks[0].why).toMatch(/^its reviewer's read_file/);
  p.write("rules", "two");
  p.write("lib/x", "1000");
  expect((await forecast(p)).asks[0].why).toMatch(/^list_dir/);
});

test("a forced answer is given to the walk but makes it partial, every output says so first, and a rerun asks only that", async () => {
  let isStalling = true;
  const p = await project({ ...written(), "src/a": "a", "src/b": "b" }, (request) =>
    isStalling && fileOf(request) === "b" && request.turn < 3 ? "Thinking." : word(fileOf(request)),
  );
  const { code, json } = await p.run();
  expect(json.value).toMatchObject({
    complete: false,
    answer: ["a", "b"],
    coverage: { asked: 2, answered: 1, forced: [{ input: { path: "src/b" } }] },
  });
  expect(code).toBe(4);

  isStalling = false;
  const [status, watch] = await Promise.all([p.on("status"), p.on("watch")]);
  for (const { stdout } of [status, watch]) expect(stdout).toMatch(/^PARTIAL: 1 of 2 asks answered; 1 answer forced/);
  expect(status.stdout).toMatch(/^run: partial;[^]*\n {2}ancalagon run --reuse run\n/m);
  expect(mermaidOf(await look(p, traceOf))).toMatch(/actor operator\n {2}Note over operator: PARTIAL/);
  expect(await look(p, reportOn)).toMatch(
    /<main>\s*<div class="notice warn">PARTIAL: [^]*1 answer forced by the budget<\/b>/,
  );

  const before = p.server.requests.length;
  expect((await p.cli("run", "--reuse", "run", "--run-dir", "rerun")).code).toBe(0);
  expect(p.server.requests.slice(before).map(fileOf)).toEqual(["b"]);
  expect((await p.cli("diff", "run", "rerun")).stdout).toMatch(/^PARTIAL \(the earlier answer\): 1 of 2/);
});

test("coverage counts and names what was excluded, as far as the globs would have taken it, and is still complete", async () => {
  const rest = `await Promise.all([list("top"), files("lib", ["*.c"]), outline("py", ["*.py"]), read(".env").catch(() => "")]);
    return words;`;
  const files = written(withRead(program(rest)));
  files["ancalagon.toml"] += '\n[workspace]\nexclude = ["*.key", ".env", "vendor", "private.*"]';
  const hidden = ["src/CUST.KEY", "top/a.key", "lib/b.key", "lib/vendor/v.c", "py/private.py", ".env"];
  const contents = Object.fromEntries(hidden.map((path) => [path, "CONTENT"]));
  const p = await project({ ...files, ...contents, "src/a": "a", "py/a.py": "x = 1\n" }, [word("a")]);
  const { code, json, stdout } = await p.run();

  expect(json.value.coverage.excluded).toEqual([".env", "lib/vendor", "py/private.py", "src/CUST.KEY", "top/a.key"]);
  expect(json.value.summary).toMatch(/^Complete: .*; 5 paths excluded \(.*src\/CUST\.KEY/);
  expect(code).toBe(0);
  expect(stdout).not.toContain("CONTENT");
  expect(await look(p, reportOn)).toMatch(/5 paths excluded<\/b>[^]*src\/CUST\.KEY/);
});

test("a byte order mark wins for a walk and its asks, and a file that is not valid in its encoding is named", async () => {
  const rest = `await read("retried");
    const texts = [read("src/wide", { encoding: "latin1" }), read("retried", { encoding: "latin1" }), read("cut", { length: 1 }), read("lost")];
    return [...words, ...(await Promise.all(texts))];`;
  const p = await project({ ...written(withRead(program(rest))), "src/wide": "", cut: "é" }, (request) =>
    word(shownTo(request)),
  );
  writeFileSync(p.path("src/wide"), "\uFEFFwide", "utf16le");
  for (const path of ["src/latin", "retried", "lost"]) writeFileSync(p.path(path), "café", "latin1");
  const { code, json } = await p.run();

  expect(json.value.answer).toEqual(["caf\uFFFD", "wide", "wide", "café", "\uFFFD", "caf\uFFFD"]);
  expect(json.value.coverage.misread.map(({ path }) => path)).toEqual(["src/latin", "lost"]);
  expect(code).toBe(4);
});
