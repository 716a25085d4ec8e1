import { cpSync, mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { taskFiles } from "@ancalagon/contracts";
import { createOverlay, DISK, PurePath } from "@ancalagon/fs";
import { describe, expect, test } from "vitest";
import { workbench } from "../../test/workbench.ts";
import { openWorkspace } from "./workspace.ts";

const words = (text) => text.trim().split(/\s+/);
const filled = (paths) => Object.fromEntries(paths.map((path) => [path, "word"]));
const found = async (call) => (await call("ripgrep", { pattern: "word|goal" })).match(/^.*?(?=:\d+:)/gm) ?? [];

describe("by default", () => {
  test("credential files and their copies are excluded", async () => {
    const paths = words(`.npmrc a/.netrc .git/config .git-credentials .aws/credentials .kube/config terraform.tfstate
      terraform.tfstate.backup prod.tfvars .docker/config.json .pgpass .pypirc .cargo/credentials.toml .m2/settings.xml
      .config/gh/hosts.yml .config/gcloud/credentials.db .git/modules/a/config .git/worktrees/a/config.worktree
      .hg/hgrc .svn/wc.db .env~ #.env# .npmrc.swp .server.pem.swo server.key.bak .netrc.orig .pgpass.~1~ id_rsa_work
      .docker/config.json.bak.1 .ssh/id_tool.py .netrc.1 server.key.2024 config/secrets.yml`).concat(
      "credentials (1).json",
    );
    const { call, refusal } = workbench(filled(paths));
    for (const path of paths) expect(await refusal("read_file", { path })).toContain("is excluded");
    expect(await found(call)).toEqual([]);
  });

  test("source with a name like theirs is not", async () => {
    const paths = words(`.github/ci.yml .gitignore .gitmodules a.c.orig aws/config.ts config.json credentials.py
      docker/config.json id_rsa_parser.py main.tf objects/HEAD settings.xml`);
    expect(await found(workbench(filled(paths)).call)).toEqual(paths);
  });

  test("no file tool makes a repository's config or hook", async () => {
    const { refusal } = workbench();
    for (const path of words("out/.git out/.git/config out/a/.GIT/hooks/pre-commit out/.hg/hgrc"))
      expect(await refusal("write_file", { path, content: "x" })).toContain("is excluded");
  });
});

test("a copy of an excluded file is excluded, and another version of an excluded folder is not", async () => {
  const { call } = workbench(filled(words("pay.csv pay.csv.1 v1/a.c v1.1/a.c")), { exclude: ["pay.csv", "v1"] });
  expect(await found(call)).toEqual(["v1.1/a.c"]);
});

test("a folder whose name is not UTF-8 is named by a search, and its credentials do not reach a command", async () => {
  const { at, call, refusal } = workbench({ "a\n[b": "" });
  const folder = Buffer.concat([Buffer.from(at("Donn")), Buffer.of(0xe9), Buffer.from("es")]);
  mkdirSync(folder);
  writeFileSync(Buffer.concat([folder, Buffer.from("/.env")]), "KEY=needle");
  expect(await call("ripgrep", { pattern: "needle" })).toContain("[Skipped, unreadable: Donn\uFFFDes]");
  expect(await call("list_dir", { path: "." })).toMatch(
    /^Donn.es\tfolder whose name is not UTF-8.*\n"a\\n\[b"\t0 bytes$/,
  );
  expect(await refusal("shell", { command: "grep -r needle ." })).toContain("whose name is not UTF-8");
});

describe("what another run left", () => {
  function setUp(options) {
    const bench = workbench(filled(["a.c", "review.html", "other.html", "sub/.ancalagon/x"]), options);
    const run = new URL("../../../../tests/recovery/fixtures/format-1/finished/run", import.meta.url);
    for (const copy of ["review", "ws/runs/r_1"]) cpSync(run, bench.at(copy), { recursive: true });
    cpSync(bench.at("review/tasks/b"), bench.at("session"), { recursive: true });
    return bench;
  }

  test("is hidden, and cannot be cited", async () => {
    const { call, refusal, workspace, at } = setUp();
    expect(await found(call)).toEqual(["a.c", "other.html"]);
    expect(await call("list_dir", { path: "." })).not.toMatch(/review|session/);
    for (const path of ["review/config.json", "session/spec.json", "review.html"]) {
      expect(await refusal("cite", { path, start_line: 1, note: "" })).toContain("own state");
      expect(workspace.judgePath(PurePath.of(at(path)))).toBe("hidden");
    }
  });

  test.each(["review", "review/tasks", "session", "ws", "ws/runs"])("is read when the root is %s", async (root) => {
    expect(await found(setUp({ readRoots: [root] }).call)).toContainEqual(expect.stringContaining("spec.json"));
  });

  test("is named as skipped unless it was made in place, since a clone could forge it to hide source", async () => {
    const { call, read, write } = setUp();
    const search = () => call("ripgrep", { pattern: "nowhere" });
    expect(await search()).toMatch(/as it looks like another run's output: review, review.html, session/);
    const config = JSON.parse(String(read("review/config.json")));
    write("review/config.json", JSON.stringify({ ...config, started: new Date().toISOString() }, null, 2));
    expect(await search()).toMatch(/as it looks like another run's output: session/);
  });

  test("is named when it has no spec, and the date of a missing file", async () => {
    const config = JSON.stringify({ format: 2, started: new Date(0).toISOString() }, null, 2);
    const { call } = workbench({ "src/config.json": config, "src/bus.db": "", "src/a.c": "needle" });
    expect(await call("ripgrep", { pattern: "needle" })).toContain("as it looks like another run's output: src");
  });

  test("is not confused with a project's files of the same names", async () => {
    const paths = words("a/bus.db a/config.json a/spec.json a/tasks/x a/transcript.jsonl");
    expect(await found(workbench(filled(paths)).call)).toEqual(paths);
  });
});

describe("a folder that becomes a link once a path in it has been judged", () => {
  function setUp(fs = DISK) {
    const bench = workbench({ "out/d/a": "ours", "../private/a": "PRIVATE" }, { fs });
    const [file, fresh] = ["out/d/a", "out/d/new/a"].map((path) => bench.workspace.writable(path).real);
    renameSync(bench.at("out/d"), bench.at("out/moved"));
    bench.link("out/d", "../../private");
    return { ...bench, fs: bench.workspace.fs, file, fresh };
  }

  test.each([
    ["readBytes", ({ fs, file }) => fs.readBytes(file)],
    ["readBytes of a range", ({ fs, file }) => fs.readBytes(file, { offset: 0, length: 9 })],
    ["readText", ({ fs, file }) => fs.readText(file)],
    ["stream", ({ fs, file }) => Array.fromAsync(fs.stream(file))],
    ["list", ({ fs, file }) => fs.list(file.parent)],
    ["write", ({ fs, file }) => fs.write(file, "x")],
    ["write in a new folder", ({ fs, fresh }) => fs.write(fresh, "x")],
    ["append", ({ fs, file }) => fs.append(file, "x")],
    ["truncate", ({ fs, file }) => fs.truncate(file, 0)],
    ["rename", ({ fs, file }) => fs.rename(file, file.parent.parent.join("taken"))],
    ["remove", ({ fs, file }) => fs.remove(file)],
  ])("is not followed by %s", async (_, use) => {
    const bench = setUp();
    await expect(async () => use(bench)).rejects.toThrow("is now a link");
    expect([readdirSync(bench.at("../private")), String(bench.read("../private/a"))]).toEqual([["a"], "PRIVATE"]);
  });

  test("gives away no size, and nothing through an overlay", () => {
    const { fs, file } = setUp(createOverlay(DISK));
    expect(fs.stat(file).kind).toBe("missing");
    expect(() => fs.readText(file)).toThrow("is now a link");
  });
});

test("a file that becomes a link once it has been judged is not followed", () => {
  const { workspace, link, read } = workbench({ "../private": "PRIVATE" });
  const { real } = workspace.writable("out/a");
  link("out/a", "../../private");
  expect(() => workspace.fs.readText(real)).toThrow("is now a link");
  expect(() => workspace.fs.append(real, "x")).toThrow("is now a link");
  workspace.fs.write(real, "x");
  expect([read("out/a"), read("../private")].map(String)).toEqual(["x", "PRIVATE"]);
});

test.each([
  ["NFC", "NFD"],
  ["NFD", "NFC"],
])("a path typed as %s reaches a name stored as %s", async (typed, stored) => {
  const [folder, name] = ["out/été", "größe.txt"];
  const { call, at, read } = workbench({ [`${folder}/${name}`.normalize(stored)]: "old" });
  const path = `${folder}/${name}`.normalize(typed);
  expect(await call("read_file", { path })).toContain("old");
  await call("write_file", { path, content: "new" });
  await call("write_file", { path: `${folder}/z`.normalize(typed), content: "" });
  expect(readdirSync(at(folder.normalize(stored))).toSorted()).toEqual([name.normalize(stored), "z"]);
  expect(String(read(path.normalize(stored)))).toBe("new");
});

test("of two names that differ only in how an accent is written, the one typed is opened", async () => {
  const { call } = workbench({ "\u00e9": "composed", "e\u0301": "apart" });
  expect(await call("read_file", { path: "\u00e9" })).toContain("composed");
  expect(await call("read_file", { path: "e\u0301" })).toContain("apart");
});

test("a task's own files are hidden even from a root that is its folder, and other files there are not", () => {
  const dir = PurePath.of(workbench().at("task"));
  const boundary = { base: dir, readRoots: [], writeRoots: [dir] };
  const workspace = openWorkspace({ fs: DISK, boundary, taskDir: dir });
  const own = Object.values(taskFiles(dir)).map((file) => (typeof file === "function" ? file(12) : file));
  const others = words("tools/1.txt timed-out-3 watch-changes.jsonl.torn outcome-2.json.torn outcome-007.json");
  for (const path of [...own, ...others.map((name) => dir.join(name))]) {
    expect([path.name, workspace.judgePath(path)]).toEqual([path.name, "hidden"]);
  }
  for (const name of words("a.c outcome.json sub/spec.json spec1.json")) {
    expect(workspace.judgePath(dir.join(name))).toBe("writable");
  }
});
