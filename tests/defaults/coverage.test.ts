import { createHash } from "node:crypto";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { compareAnswers, describeComparison, drawMermaid, reportOn, requireAnswer, traceRun } from "@ancalagon/inspect";
import { forkRun, replayRun } from "@ancalagon/rerun";
import { call } from "@ancalagon/testing";
import { dryRun, prepareReuse } from "@ancalagon/traversal";
import { expect, test } from "vitest";
import { quickProject } from "../support/in-process.ts";
import { fileOf, program, word, written } from "../traversal/support.ts";

/** A project whose root is a traversal. `walk` runs it in this process, and gives its result with the run's caveats. */
async function walkProject(files, script) {
  const p = await quickProject(files, script);
  const config = p.path("ancalagon.toml");
  const reusing = (earlier) => ({ config, reuse: prepareReuse(p.host, p.path(earlier), { config }) });
  async function walk(name = "run", options = {}) {
    const { outcome, partial, rerun } = await p.go(name, options);
    return { kind: outcome.kind, partial, rerun, ...outcome.value };
  }
  return {
    ...p,
    walk,
    rerun: () => walk("rerun", reusing("run")),
    forecast: (earlier = "run") => dryRun(p.host, reusing(earlier)),
    replay: () => replayRun(p.host, { runDir: p.path("run") }),
  };
}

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
  const p = await walkProject(files, (request) => {
    if (!fileOf(request))
      return call("submit_answer", { value: request.messages[0].text.includes("old") ? "OLD" : "NEW" });
    if (fileOf(request) !== "b") return word(shownTo(request));
    return request.turn === 1 ? call("read_file", { path: "lib" }) : word(/\t(\w+)/.exec(lastResult(request))[1]);
  });
  expect((await p.walk()).kind).toBe("paused");
  p.write("src/a", "new");
  p.write("lib", "after");
  p.write("ancalagon.toml", files["ancalagon.toml"].replace("calls = 4", "calls = 40"));

  const result = await p.walk("run", { config: p.path("ancalagon.toml") });
  expect(result).toMatchObject({ complete: true, answer: ["new", "after", "c", "NEW"], coverage: { asked: 4 } });
  expect(p.server.requests.filter((request) => fileOf(request) === "c")).toHaveLength(1);

  const before = p.server.requests.length;
  expect(await p.replay()).toMatchObject({ differences: [], tasks: 5 });
  expect(await p.forecast()).toMatchObject({ asks: [], reused: 4 });
  await forkRun(p.host, { from: p.path("run"), at: 1, runDir: p.path("fork") });
  expect(await p.walk("fork")).toEqual(result);
  expect(p.server.requests).toHaveLength(before);
});

test.each([
  ["three times", "", 3],
  ["within max_asks", "max_asks = 3", 2],
])("an ask whose file keeps changing is made %s, and then named as stale", async (_, limit, times) => {
  const p = await walkProject({ ...written(program(), limit), "src/a": "v", "src/b": "b" }, (request) => {
    if (fileOf(request) === "a") p.write("src/a", `${shownTo(request)}v`);
    return word(shownTo(request));
  });
  const { coverage, answer, partial } = await p.walk();
  expect(coverage).toMatchObject({ asked: 2, answered: 1, stale: [{ input: { path: "src/a" } }] });
  expect(answer).toEqual(["v".repeat(times), "b"]);
  expect(partial).toMatch(/^1 of 2 asks answered; 1 answer stale;/);
  expect((await p.replay()).differences).toEqual([]);
  expect(await p.forecast()).toMatchObject({ asks: [{ input: { path: "src/a" } }], reused: 1 });
});

test.each([
  ["is deleted", call("read_file", { path: "lib" }), (p) => rmSync(p.path("lib"), { force: true })],
  ["loses the cited line", call("cite", { path: "lib", start_line: 2, note: "" }), (p) => p.write("lib", "one")],
])("an ask is made again, once, when a file that it read %s", async (_, look, change) => {
  const files = { ...written(), "src/a": "a", lib: "one\ntwo" };
  files["ancalagon.toml"] = files["ancalagon.toml"].replace('"need_input"', '"cite"');
  const p = await walkProject(files, (request) => {
    if (request.turn === 1) return look;
    change(p);
    return word(lastResult(request).includes("two") ? "old" : "new");
  });
  expect(await p.walk()).toMatchObject({ complete: true, answer: ["new"] });
  expect(p.server.requests).toHaveLength(4);
});

test("a replay leaves out an ask that the walk dropped because its file had gone", async () => {
  const p = await walkProject({ ...written(), "src/a": "a" }, (request) => {
    if (fileOf(request) !== "a") return word("b");
    if (request.turn === 1) return call("read_file", { path: "src/a" });
    renameSync(p.path("src/a"), p.path("src/b"));
    return word("a");
  });
  expect((await p.walk()).answer).toEqual(["b"]);
  expect(await p.replay()).toMatchObject({ differences: [], skipped: [{}] });
});

test("a reused answer is asked for again when its file changes during the rerun", async () => {
  const p = await walkProject({ ...written(), "src/a": "old" }, (request) => {
    if (fileOf(request) === "b") p.write("src/a", "new");
    return word(shownTo(request));
  });
  await p.walk();
  p.write("src/b", "b");
  expect(await p.rerun()).toMatchObject({ complete: true, answer: ["new", "b"], coverage: { reused: 0 } });

  const reuse = (earlier, runDir) => () =>
    prepareReuse(p.host, p.path(earlier), { runDir: p.path(runDir), config: p.path("ancalagon.toml") });
  expect(reuse("rerun", "run")).toThrow(/holds a run already/);
  expect(reuse("run", "rerun")).not.toThrow();
});

test("an ask that edits the file that it was shown is not made again for that", async () => {
  const files = written();
  const config = `${files["ancalagon.toml"].replace('"need_input"', '"append_file"')}\n[workspace]\nwrite_roots = ["src"]`;
  const p = await walkProject({ ...files, "ancalagon.toml": config, "src/a": "a" }, [
    [call("read_file", { path: "src/a" }), call("append_file", { path: "src/a", content: "!" })],
    word("done"),
  ]);
  expect((await p.walk()).complete).toBe(true);
  expect(p.read("src/a")).toBe("a!");
});

test("what a reviewer read counts, in the run and in a rerun, and so does a size that list_dir showed", async () => {
  const p = await walkProject({ ...withReviewer(written()), "src/a": "a", rules: "one", "lib/x": "1" }, (request) => {
    if (!request.system.includes("CRITIC")) return request.turn === 1 ? call("list_dir", { path: "lib" }) : word("a");
    if (request.turn === 2) p.write("rules", "two");
    return review(request);
  });
  expect((await p.walk()).complete).toBe(true);
  expect(p.lines("run/tasks/root/asks.jsonl").at(-1)).toMatchObject({
    edition: 2,
    why: expect.stringMatching(/^its reviewer/),
  });
  expect((await p.rerun()).coverage.reused).toBe(1);

  p.write("rules", "three");
  expect((await p.forecast("rerun")).asks[0].why).toMatch(/^its reviewer's read_file/);
  p.write("rules", "two");
  p.write("lib/x", "1000");
  expect((await p.forecast()).asks[0].why).toMatch(/^list_dir/);
});

test("a forced answer is given to the walk but makes it partial, every output says so first, and a rerun asks only that", async () => {
  let isStalling = true;
  const p = await walkProject({ ...written(), "src/a": "a", "src/b": "b" }, (request) =>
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
  expect(drawMermaid(await p.look(traceRun))).toMatch(/actor operator\n {2}Note over operator: PARTIAL/);
  expect(await p.look(reportOn)).toMatch(
    /<main>\s*<div class="notice warn">PARTIAL: [^]*1 answer forced by the budget<\/b>/,
  );

  const before = p.server.requests.length;
  expect(await p.rerun()).toMatchObject({ complete: true, partial: undefined });
  expect(p.server.requests.slice(before).map(fileOf)).toEqual(["b"]);
  const comparison = compareAnswers(await p.look(requireAnswer), await p.look(requireAnswer, "rerun"));
  expect(describeComparison(comparison)).toMatch(/^PARTIAL \(the earlier answer\): 1 of 2/);
});

test("coverage counts and names what was excluded, as far as the globs would have taken it, and is still complete", async () => {
  const rest = `await Promise.all([list("top"), files("lib", ["*.c"]), outline("py", ["*.py"]), read(".env").catch(() => "")]);
    return words;`;
  const files = written(withRead(program(rest)));
  files["ancalagon.toml"] += '\n[workspace]\nexclude = ["*.key", ".env", "vendor", "private.*"]';
  const hidden = ["src/CUST.KEY", "top/a.key", "lib/b.key", "lib/vendor/v.c", "py/private.py", ".env"];
  const contents = Object.fromEntries(hidden.map((path) => [path, "CONTENT"]));
  const p = await walkProject({ ...files, ...contents, "src/a": "a", "py/a.py": "x = 1\n" }, [word("a")]);
  const result = await p.walk();

  expect(result.coverage.excluded).toEqual([".env", "lib/vendor", "py/private.py", "src/CUST.KEY", "top/a.key"]);
  expect(result.summary).toMatch(/^Complete: .*; 5 paths excluded \(.*src\/CUST\.KEY/);
  expect(result.partial).toBeUndefined();
  expect(JSON.stringify(result)).not.toContain("CONTENT");
  expect(await p.look(reportOn)).toMatch(/5 paths excluded<\/b>[^]*src\/CUST\.KEY/);
});

test("a byte order mark wins for a walk and its asks, and a file that is not valid in its encoding is named", async () => {
  const rest = `await read("retried");
    const texts = [read("src/wide", { encoding: "latin1" }), read("retried", { encoding: "latin1" }), read("cut", { length: 1 }), read("lost")];
    return [...words, ...(await Promise.all(texts))];`;
  const p = await walkProject({ ...written(withRead(program(rest))), "src/wide": "", cut: "é" }, (request) =>
    word(shownTo(request)),
  );
  writeFileSync(p.path("src/wide"), "\uFEFFwide", "utf16le");
  for (const path of ["src/latin", "retried", "lost"]) writeFileSync(p.path(path), "café", "latin1");
  const { answer, coverage, partial } = await p.walk();

  expect(answer).toEqual(["caf\uFFFD", "wide", "wide", "café", "\uFFFD", "caf\uFFFD"]);
  expect(coverage.misread.map(({ path }) => path)).toEqual(["src/latin", "lost"]);
  expect(partial).toContain("2 files not valid");
});

test("a listed file that grows, or a tool that tells the time, makes no ask stale", async () => {
  const files = written();
  files["ancalagon.toml"] = files["ancalagon.toml"].replace(
    '"need_input"',
    '{ module = "./clock.ts", name = "clock" }',
  );
  files["clock.ts"] = `import { readFileSync } from "node:fs";
import * as v from "valibot";
import { defineTool } from "@ancalagon/tools";
const run = (_, { workspace }) => readFileSync(workspace.boundary.base.join("logs/log").text, "utf8");
export const clock = defineTool({ name: "clock", description: "The time.", effect: "none", input: v.object({}), run });`;
  const p = await walkProject({ ...files, "src/a": "a", "logs/log": "1" }, (request) => {
    p.write("logs/log", `${p.read("logs/log")}1`);
    return request.turn === 1 ? [call("list_dir", { path: "logs" }), call("clock")] : word("a");
  });
  expect((await p.walk()).complete).toBe(true);
  expect(p.server.requests).toHaveLength(2);
});

test("a reused answer is made again when a folder that it listed gains a file, and not when a file there grows", async () => {
  const p = await walkProject(
    { ...written(), "src/grows": "a", "src/gains": "b", "grows/x": "", "gains/x": "" },
    (request) => {
      if (fileOf(request) !== "new")
        return request.turn === 1 ? call("list_dir", { path: fileOf(request) }) : word("w");
      p.write("grows/x", "more");
      p.write("gains/y", "");
      return word("new");
    },
  );
  await p.walk();
  p.write("src/new", "c");
  const before = p.server.requests.length;
  expect(await p.rerun()).toMatchObject({ complete: true, coverage: { reused: 1 } });
  expect(p.server.requests.slice(before).map(fileOf)).toEqual(["new", "gains", "gains"]);
});

test("an excluded file is left out of what an ask shows, is named, and leaves the result complete", async () => {
  const source = program('await ask("word", { path: ".env" }); return words;').replace(
    "end_line: 1 }]",
    'end_line: 1 }, { path: ".npmrc" }]',
  );
  const p = await walkProject({ ...written(source), "src/a": "a", ".env": "CONTENT", ".npmrc": "CONTENT" }, [
    word("a"),
  ]);
  const coverage = { asked: 1, answered: 1, excluded: [".env", ".npmrc"] };
  expect(await p.walk()).toMatchObject({ complete: true, answer: ["a"], coverage });
  expect(JSON.stringify(p.server.requests)).not.toContain("CONTENT");
  expect((await p.replay()).differences).toEqual([]);
});

test("a file that a model read in the wrong encoding is named, unless it read it again, and no rerun is suggested", async () => {
  const p = await walkProject({ ...written(), "src/a": "a", "src/binary": "\0" }, [
    ["lost", "retried"].map((path) => call("read_file", { path })),
    [call("read_file", { path: "retried", encoding: "latin1" }), word("a")],
  ]);
  for (const path of ["lost", "retried"]) writeFileSync(p.path(path), "café", "latin1");
  const coverage = { misread: [{ path: "lost" }], unanswered: [{ input: { path: "src/binary" } }] };
  expect(await p.walk()).toMatchObject({ complete: false, coverage, rerun: undefined });
});

// Other systems refuse such a name.
test.runIf(process.platform === "linux")(
  "a listing names what has no UTF-8 name, and what only looks like a run",
  async () => {
    const rest = 'for (const { path } of await list("top")) await read(path).catch(() => ""); return words;';
    const p = await walkProject({ ...written(withRead(program(rest))), "top/.ancalagon/hidden.c": "", "src/a": "a" }, [
      word("a"),
    ]);
    writeFileSync(Buffer.concat([Buffer.from(p.path("top/caf")), Buffer.of(0xe9)]), "text");
    const coverage = { unread: [{ path: "top/caf\uFFFD" }], passed_over: ["top/.ancalagon"] };
    expect(await p.walk()).toMatchObject({ complete: false, coverage });
  },
);

test("a result in format 1 replays although .git is now excluded, and is partial if an answer was forced", async () => {
  const p = await walkProject({ ...written(), "src/a": "a", "src/.git/HEAD": "" }, ["Hm.", "Hm.", word("a")]);
  const { summary, answer, coverage } = await p.walk();
  const { asked, reused, lines, files, unanswered, unread } = coverage;
  const value = {
    summary: "Complete: 1 of 1 ask answered; a model was shown 1 of 1 line, in 1 of 1 file.",
    complete: true,
    coverage: { asked, answered: 1, reused, lines, files, unanswered, unread, passed_over: ["src/.git"] },
    answer,
  };
  const outcome = `run/tasks/root/outcome-${p.task("root").agent}.json`;
  p.write(outcome, JSON.stringify({ ...JSON.parse(p.read(outcome)), summary: value.summary, value }));
  p.write("run/tasks/root/answer.json", JSON.stringify(value));
  const transcript = p.transcript();
  transcript[1].blocks[0].arguments = JSON.stringify(value);
  Object.assign(transcript[2].blocks[0].ending, { summary: value.summary, value });
  p.write("run/tasks/root/transcript.jsonl", transcript.map((message) => `${JSON.stringify(message)}\n`).join(""));

  expect(summary).toContain("1 path excluded (src/.git)");
  expect((await p.replay()).differences).toEqual([]);
  expect((await p.walk()).partial).toMatch(/^1 answer forced by the budget; /);
});

test("a rerun in format 1 replays, and its listings are reused only while the run that it came from is there", async () => {
  const files = { ...written(), "src/lists": "a", "src/reads": "b", "lib/x": "1" };
  const p = await walkProject(files, (request) => {
    if (request.turn > 1) return word("w");
    return fileOf(request) === "lists" ? call("list_dir", { path: "lib" }) : call("read_file", { path: "lib/x" });
  });
  await p.walk();
  await p.rerun();
  const sizeBlind = createHash("sha256").update('"x"').digest("hex").slice(0, 16);
  const records = p.lines("rerun/tasks/root/asks.jsonl");
  for (const { reused } of records) {
    delete reused.reviewed;
    delete reused.accesses;
    for (const made of reused.calls) if (made.name === "list_dir") made.output = sizeBlind;
  }
  p.write("rerun/tasks/root/asks.jsonl", records.map((record) => `${JSON.stringify(record)}\n`).join(""));

  expect((await replayRun(p.host, { runDir: p.path("rerun") })).differences).toEqual([]);
  expect(await p.forecast("rerun")).toMatchObject({ asks: [], reused: 2 });
  rmSync(p.path("run"), { recursive: true });
  expect(await p.forecast("rerun")).toMatchObject({ asks: [{ input: { path: "src/lists" } }], reused: 1 });
});
