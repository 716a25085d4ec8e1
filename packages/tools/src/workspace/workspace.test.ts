import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { toContract } from "@ancalagon/contracts";
import { citedFilesExist, defineSubmitAnswer } from "@ancalagon/tools";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { pickArguments, workbench } from "../../test/workbench.ts";

const READS = ["read_file", "read_bytes", "extract_strings", "cite"];
const WRITES = ["write_file", "append_file", "edit_file"];
const argsFor = (tool, path) =>
  pickArguments(tool, { path, content: "x", old: "secret", new: "x", start_line: 1, note: "" });

describe("the boundary", () => {
  function setUp() {
    const files = { "src/a.c": "code", "src-old/b.c": "secret", "../secret": "secret", "out/kept": "kept" };
    const bench = workbench(files, { readRoots: ["src"] });
    bench.link("src/leak", "../../secret");
    bench.link("out/up", "../..");
    bench.link("out/dangling", "nowhere");
    bench.link("out/dangling-out", "../../nowhere");
    bench.link("out/loop", "loop");
    bench.link("out/source", "../src/a.c");
    return bench;
  }

  test.each(["../secret", "src/../../secret", "src-old/b.c", "src/leak", "out/up/secret"])(
    "no tool reads %s",
    async (path) => {
      const { refusal, at } = setUp();
      for (const tool of READS) expect(await refusal(tool, argsFor(tool, path))).toContain("outside the folders");
      expect(await refusal("read_file", { path: at(path) })).toContain("outside the folders");
      expect(await refusal("ripgrep", { pattern: "secret", paths: [path] })).toContain("outside the folders");
    },
  );

  test.each([
    ["src/a.c", "outside the folders that you may write"],
    ["out/../x", "outside"],
    ["out/up/x", "outside"],
    ["out/source", "outside"],
    ["out/dangling-out", "outside"],
    ["out/dangling-out/x", "outside"],
    ["out/dangling", "leads nowhere"],
    ["out/dangling/x", "leads nowhere"],
    ["out/kept/deep/x", "a folder in its path is a file"],
    ["out/loop/x", "not a usable path"],
    ["out/a\0b", "not a usable path"],
    ["out", "a folder, not a file"],
    [".task/transcript.jsonl", "harness's own state"],
    [".task/tools/0001-read_file.txt", "harness's own state"],
  ])("no tool writes %j", async (path, why) => {
    const { refusal, read, at } = setUp();
    for (const tool of WRITES) expect(await refusal(tool, argsFor(tool, path))).toContain(why);
    expect(String(read("src/a.c"))).toBe("code");
    expect(["../x", "../nowhere", "out/nowhere"].filter((made) => existsSync(at(made)))).toEqual([]);
  });

  test("deleting a link leaves what it led to", async () => {
    const { call, refusal, at } = setUp();
    for (const path of ["out/source", "out/up", "out/dangling", "out/dangling-out"])
      await call("delete_file", { path });
    expect(await call("list_dir", { path: "out" })).toBe("kept\t4 bytes\nloop\tlink");
    expect(existsSync(at("src/a.c"))).toBe(true);
    expect(await refusal("delete_file", { path: "out/source" })).toContain("does not exist");
  });

  test("the folder above the roots stands for the roots", async () => {
    const { call } = setUp();
    expect(await call("list_dir", { path: "." })).toBe("[You may read only these.]\nsrc\nout");
    expect(await call("ripgrep", { pattern: "code|secret", paths: ["."] })).toMatch(/^src\/a.c:1:code\n\[Skipped/);
  });

  test("a pipe is refused without being opened", async () => {
    const { call, refusal, at } = setUp();
    execFileSync("mkfifo", [at("out/pipe")]);
    for (const tool of [...READS, ...WRITES])
      expect(await refusal(tool, argsFor(tool, "out/pipe"))).toContain("a pipe");
    expect(await call("ripgrep", { pattern: "x" })).toContain("[Skipped, not regular files: out/pipe]");
  });

  test("the runs are hidden inside a root, but a task reads its own saved output", async () => {
    const own = ".ancalagon/runs/r/tasks/root";
    const { call, refusal } = workbench({ [`${own}/transcript.jsonl`]: "word", [`${own}/tools/1.txt`]: "word", a: "" });
    expect(await call("list_dir", { path: "." })).toBe("a\t0 bytes");
    expect(await call("ripgrep", { pattern: "word" })).toBe("No matches in 1 file.");
    expect(await refusal("read_file", { path: `${own}/transcript.jsonl` })).toContain("own state");
    expect(await refusal("read_file", { path: ".task/tools/../transcript.jsonl" })).toContain("own state");
    expect(await call("ripgrep", { pattern: "word", paths: [".task/tools"] })).toBe(".task/tools/1.txt:1:word");
  });
});

describe("exclude", () => {
  const SECRETS = [".env", "app/.ENV.local", "app/tls/Server.PEM", ".ssh/config", "id_ed25519", "out/.env"];

  test("by default hides .env files and keys from every tool", async () => {
    const { call, refusal, link } = workbench(
      Object.fromEntries([...SECRETS, "app/env.c"].map((path) => [path, "secret"])),
    );
    link("app/innocent.txt", "../.env");
    for (const path of [...SECRETS, "app/innocent.txt"]) {
      for (const tool of [...READS, ...WRITES])
        expect(await refusal(tool, argsFor(tool, path))).toContain("is excluded");
    }
    expect(await refusal("delete_file", { path: "out/.env" })).toContain("is excluded");
    expect(await call("list_dir", { path: "." })).toBe("app/\nout/");
    expect((await call("ripgrep", { pattern: "secret", globs: ["*", ".env"] })).split("\n")).toEqual([
      "app/env.c:1:secret",
      "[Skipped 6 excluded paths.]",
      "[Skipped, unless named in `paths`: app/innocent.txt]",
    ]);
  });

  test.each([
    [["private"], "src/deep/private/a.txt", true],
    [["private/"], "src/Private/a.txt", true],
    [["src/private/**"], "src/private/a.txt", true],
    [["./src/private"], "src/private/a.txt", true],
    [["private/*.txt"], "src/private/a.txt", true],
    [["private/*.txt"], "src/deep/private/a.txt", false],
    [["*.txt", "!a.txt"], "src/a.txt", false],
    [["*.txt"], "src/new\nline/a.txt", true],
    [["*.txt"], "../beside/a.txt", true],
    [["../beside/a.txt"], "../beside/a.txt", true],
    [[], "src/.env", true],
    [["vendor"], "src/.env", true],
    [["!.env"], "src/.env", false],
    [["!*"], "src/.ssh/id_rsa", false],
    [["vendor/*", "!vendor/keep"], "src/vendor/keep/a.c", false],
    [["vendor/*", "!vendor/keep/**"], "src/vendor/keep/.env", true],
    [["secrets.yml"], "src/.secrets.yml.swp", true],
    [["Payroll (private)"], "src/Payroll (private)/a.txt", true],
    [["Payroll (private)"], "src/Payroll private/a.txt", false],
    [["Caf\u00e9"], "src/Cafe\u0301/a.txt", true],
    [["Cafe\u0301"], "src/Caf\u00e9/a.txt", true],
  ])("%j and %j", async (exclude, path, isHidden) => {
    const { call } = workbench({ [path]: "word" }, { exclude, readRoots: ["src", "../beside"] });
    expect((await call("ripgrep", { pattern: "word" })).includes(":1:word")).toBe(!isHidden);
  });
});

test("citedFilesExist lists each file that is not there", async () => {
  const { call, refusal } = workbench({ "a.c": "" }, { tools: [defineSubmitAnswer(toContract(v.looseObject({})))] });
  const reason = await refusal("submit_answer", { files: ["a.c", "b.c", { path: "../c.c" }, 4] }, [citedFilesExist]);
  expect(reason.split("\n").slice(1)).toEqual([
    "b.c does not exist.",
    "../c.c is outside the folders that you may read: ., out.",
    "4 is not a path.",
  ]);
  expect(await call("submit_answer", { files: ["a.c"] }, [citedFilesExist])).toContain("accepted");
});
