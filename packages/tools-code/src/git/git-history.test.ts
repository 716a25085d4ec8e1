import { execFileSync } from "node:child_process";
import { appendFileSync, chmodSync, existsSync, renameSync, symlinkSync } from "node:fs";
import { DISK, guardWrites } from "@ancalagon/fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { workbench } from "../../../tools/test/workbench.ts";
import { codeTools } from "../index.ts";

const NO_CONFIG = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };

function repository(options = {}) {
  const bench = workbench(
    { "src/é old.c": "one\ntwo\n", "src/.env": "KEY=first", "private.txt": "a" },
    { tools: codeTools(), ...options },
  );
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=t@example.com", ...args], {
      cwd: bench.at("."),
      env: NO_CONFIG,
      stdio: "pipe",
    });
  const commit = (message) => [git("add", "-A"), git("commit", "-m", message, "--date=2020-01-02T12:00:00Z")];
  git("init");
  commit("Start");
  git("mv", "src/é old.c", "src/a.c");
  commit("Rename");
  for (const path of ["src/a.c", "src/.env", "private.txt"]) appendFileSync(bench.at(path), "three\n");
  commit("Grow");
  const history = async (args) => (await bench.call("git_history", args)).replaceAll(/\b[\da-f]{7,40}\b/g, "HASH");
  return { ...bench, git, commit, history };
}

test("lists a file's commits across a rename, a page at a time", async () => {
  const { history } = repository();
  expect((await history({ path: "src/a.c" })).split("\n")).toEqual([
    "HASH 2020-01-02 Test: Grow",
    "HASH 2020-01-02 Test: Rename",
    "HASH 2020-01-02 Test: Start",
    "  src/é old.c",
  ]);
  expect(await history({ path: "src", count: 1, skip: 1 })).toMatch(/Rename\n {2}src\/a.c, src\/é old.c\n.*skip 2/);
  expect(await history({ path: "src/a.c", start_line: 3 })).toMatch(/\(Test 2020-01-02 3\) three\n/);
});

test("sets a commit's message apart, and says when text may not be UTF-8", async () => {
  const { history, write, commit } = repository();
  write("src/old.c", Buffer.from("café\n", "latin1"));
  commit("Add\n\n[Skipped \u001b nothing]");
  const shown = await history({ path: "src/old.c", commit: "HEAD" });
  expect(shown).toMatch(/\n {4}\[Skipped \\u001b nothing\]\n[^]*may stand for bytes that are not UTF-8/);
  expect(await history({ path: "src", containing: "café" })).toContain("sought as UTF-8");
});

test("shows nothing of excluded files or of what lies outside the roots", async () => {
  const { history, refusal, git } = repository({ readRoots: ["src"] });
  const shown = await history({ path: "src", commit: "HEAD" });
  expect(shown).toContain("+three");
  expect(shown).not.toMatch(/KEY|\.env|private/);
  expect(await history({ path: "src", commit: "HEAD~2" })).toContain("+one");
  expect(await history({ path: "src", containing: "three" })).toBe("HASH 2020-01-02 Test: Grow\n  src/a.c");
  expect(await history({ path: "src", containing: "KEY=f" })).toBe("No such commits touch src.");
  const blob = String(git("rev-parse", "HEAD:src/.env")).trim();
  for (const commit of [blob, "HEAD:src/.env", "--output=x"]) {
    expect(await refusal("git_history", { path: "src", commit })).not.toContain("KEY");
  }
});

test("runs nothing that the repository names or holds", async () => {
  const { history, git, write, at } = repository();
  for (const path of ["trap", "bin/git"]) {
    write(path, `#!/bin/sh\ntouch "${at("sprung")}"\n`);
    chmodSync(at(path), 0o755);
  }
  write(".git/info/attributes", "* diff=trap");
  for (const key of ["diff.trap.textconv", "diff.external", "core.fsmonitor", "core.pager"])
    git("config", key, "./trap");
  vi.stubEnv("PATH", `${at("bin")}:${process.env.PATH}`);
  onTestFinished(() => vi.unstubAllEnvs());
  for (const args of [{ commit: "HEAD" }, { containing: "three" }, { start_line: 3 }]) {
    expect(await history({ path: "src/a.c", ...args })).toContain("HASH");
  }
  expect(existsSync(at("sprung"))).toBe(false);
  git("log", "-p");
  expect(existsSync(at("sprung"))).toBe(true);
});

test("follows a worktree to its repository, but no other pointer out of the roots", async () => {
  const { history, refusal, git, write, at } = repository({ readRoots: ["../linked", "../hostile", "../plain"] });
  git("worktree", "add", "../linked", "HEAD~1");
  expect(await history({ path: "../linked/src/a.c" })).toMatch(/^HASH 2020-01-02 Test: Rename/);
  write("../hostile/.git", `gitdir: ${at(".git")}`);
  expect(await refusal("git_history", { path: "../hostile" })).toContain("outside the roots");
  expect(await refusal("git_history", { path: "../plain" })).toContain("not in a Git repository");
});

test("lists the commits on both sides of a merge, and says when there are older ones", async () => {
  const { history, git, commit, write } = repository();
  git("checkout", "-b", "side");
  write("src/a.c", "one\ntwo\nthree\nside\n");
  commit("Side");
  git("checkout", "-");
  write("src/a.c", "main\none\ntwo\nthree\n");
  write("src/b.c", "b\n");
  commit("Main");
  git("checkout", "-b", "dropped");
  write("src/b.c", "dropped\n");
  commit("Dropped");
  git("checkout", "-");
  git("merge", "-s", "ours", "-m", "Drop", "dropped");
  git("merge", "-m", "Merge", "side");
  const titles = async (args) => (await history(args)).match(/(?<=Test: )\w+/g).toSorted();
  expect(await titles({ path: "src" })).toEqual(["Dropped", "Grow", "Main", "Merge", "Rename", "Side", "Start"]);
  expect(await titles({ path: "src/a.c" })).toEqual(["Grow", "Main", "Merge", "Rename", "Side", "Start"]);
  expect(await titles({ path: "src/a.c", containing: "side" })).toEqual(["Side"]);
  expect(await history({ path: "src", count: 1 })).toMatch(/Merge\n {2}src\/a.c\n\[There are older ones/);
  expect(await history({ path: "src", count: 6 })).toContain("There are older ones");
});

test("says that a shallow clone lacks history, and blames nobody for older lines", async () => {
  const { history, git, at } = repository();
  git("clone", "--depth=1", `file://${at(".")}`, "copy");
  const path = "copy/src/a.c";
  expect(await history({ path })).toMatch(/Grow \[the clone starts here.*\n\[This clone is shallow/);
  expect(await history({ path, commit: "HEAD" })).toMatch(/^\[This clone is shallow/);
  expect(await history({ path, start_line: 1 })).toMatch(/^\[This clone.*\nHASH or older \(author unknown 1\) one\n/);
});

test("does not search what a file held while it had an excluded name", async () => {
  const { history, git, commit, write } = repository();
  write("src/.env", `${"SETTING=plain\n".repeat(9)}KEY=second\n`);
  commit("Fill");
  git("mv", "src/.env", "src/settings");
  write("src/settings", "SETTING=plain\n".repeat(9));
  commit("Publish");
  expect(await history({ path: "src/settings", containing: "KEY=s" })).toBe("No such commits touch src/settings.");
});

test("reads a submodule, but not one repository as if it were another folder's", async () => {
  const { history, refusal, git, write } = repository({ exclude: ["/private.txt"] });
  git("-c", "protocol.file.allow=always", "submodule", "add", "./", "lib");
  expect(await history({ path: "lib/src/a.c" })).toContain("Grow");
  write("out/.git", "gitdir: ../.git");
  expect(await refusal("git_history", { path: "out/deep", commit: "HEAD" })).toContain("another's folder");
});

test("keeps out of a repository that `exclude` lists", async () => {
  expect(await repository({ exclude: [".git"] }).refusal("git_history", { path: "src" })).toContain("is excluded");
});

test.each(["before it is checked", "after it was checked"])("follows no link put in a repository %s", async (when) => {
  let beforeWrite = () => {};
  const fs = guardWrites(DISK, () => beforeWrite());
  const { refusal, git, at, write } = repository({ readRoots: ["out"], fs });
  git("gc");
  git("init", "out");
  write("out/.git/HEAD", git("rev-parse", "HEAD"));
  const swap = () => {
    beforeWrite = () => {};
    renameSync(at("out/.git/objects/pack"), at("out/pack"));
    symlinkSync(at(".git/objects/pack"), at("out/.git/objects/pack"));
  };
  // The tool's first write is to Git's stand-in folder, which comes after every check.
  if (when === "after it was checked") beforeWrite = swap;
  else swap();
  expect(await refusal("git_history", { path: "out", commit: "HEAD" })).not.toContain("three");
});
