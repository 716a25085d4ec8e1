import { execFileSync } from "node:child_process";
import { appendFileSync, chmodSync, existsSync } from "node:fs";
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
