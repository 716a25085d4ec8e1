import { execFileSync } from "node:child_process";
import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { makeZip } from "../../packages/views/test/samples.ts";
import { BIN, project } from "../support/cli.ts";
import { fingerprint } from "../support/in-process.ts";

/** Returns the same files under a folder, each of which holds `word`. */
const makeFiles = (folder, word) =>
  Object.fromEntries(
    Object.entries({
      "a.c": `int ${word}(void) { return 1; }\nint main(void) { return ${word}(); }\n`,
      "a.json": `{ "key": "${word}" }`,
      "t.csv": `name\n${word}\n`,
      "r.cpy": `       01 REC.\n          05 ${word} PIC X(6).\n`,
      "r.dat": word,
      "a.zip": makeZip({ "in.txt": word }),
    }).map(([name, content]) => [`${folder}/${name}`, content]),
  );

/** For each tool: its arguments about the files that start with `at`, and what it then says. */
const listCalls = (at, word) => {
  const [path, line] = [`${at}a.c`, { start_line: 1, end_line: 1 }];
  const paths = [path];
  return {
    list_dir: [{ path: `${at}a.zip!` }, "in.txt"],
    code_stats: [{ paths }, "2"],
    ripgrep: [{ pattern: word, paths: [`${at}a.zip!`] }, `in.txt:1:${word}`],
    find_symbol: [{ name: word, paths }, "a.c:1"],
    find_references: [{ name: word, paths }, "main"],
    outline: [{ path }, word],
    structural_search: [{ pattern: "return $A;", paths }, `return ${word}();`],
    read_file: [{ path }, word],
    query_json: [{ path: `${at}a.json`, filter: ".key" }, word],
    query_sql: [{ path: `${at}t.csv`, sql: "select name from t" }, word],
    record_layout: [{ copybook: `${at}r.cpy` }, "X(6)"],
    read_records: [{ path: `${at}r.dat`, copybook: `${at}r.cpy` }, word],
    file_type: [{ path: `${at}a.zip` }, "zip"],
    extract_strings: [{ path }, word],
    read_bytes: [{ path }, "69 6e 74"],
    diff_regions: [{ left: { path }, right: { path: `${at}t.csv` } }, `+${word}`],
    git_history: [{ path }, "Add the files"],
    cite: [{ path, ...line, note: "It is." }, `"quote":"int ${word}`],
    check_quotes: [{ evidence: [{ path, ...line, quote: word }] }, "1 of 1 quote matched"],
  };
};

async function connect(p, args, options = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp", ...args], cwd: p.dir, env: p.env }),
  );
  onTestFinished(() => client.close());
  async function use(name, given) {
    const { content, isError } = await client.callTool({ name, arguments: given });
    return { text: content[0].text, isError };
  }
  return { client, use };
}

async function makeSystem() {
  const p = await project({
    ...makeFiles("code", "inside"),
    ...makeFiles("other", "beyond"),
    ...makeFiles("code/vendor", "beyond"),
    ...makeFiles("code/.ssh", "beyond"),
    "code/ancalagon.toml": "This is never read.",
  });
  symlinkSync("../other", p.path("code/link"));
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], { cwd: p.path("code") });
  git("init", "-q");
  git("add", ".");
  git("commit", "-qm", "Add the files");
  return p;
}

test("the official client lists every tool and calls each, with no model, and nothing is written", async () => {
  const p = await makeSystem();
  const before = fingerprint(p.dir);
  const { client, use } = await connect(p, ["code"]);
  const { tools } = await client.listTools();
  const calls = listCalls("", "inside");
  expect(tools.map(({ name }) => name)).toEqual(Object.keys(calls));
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
  const results = await Promise.all(Object.entries(calls).map(async ([name, [args]]) => [name, await use(name, args)]));
  for (const [name, result] of results)
    expect.soft(result, name).toEqual({ text: expect.stringContaining(calls[name][1]), isError: false });
  expect(fingerprint(p.dir)).toEqual(before);
});

test("every tool is refused outside the roots, and where a path is excluded", async () => {
  const p = await makeSystem();
  const { use } = await connect(p, ["code", "--exclude", "vendor"]);
  for (const at of ["../other/", `${p.path("other")}/`, "link/", "vendor/", ".ssh/"]) {
    for (const [name, [args]] of Object.entries(listCalls(at, "beyond"))) {
      const { text, isError } = await use(name, args);
      expect
        .soft({ text, isError }, `${name} ${at}`)
        .toEqual({ text: expect.stringMatching(/outside the folders|is excluded/), isError: true });
    }
  }
  expect((await use("ripgrep", { pattern: "beyond" })).text).toMatch(/^No matches/);
});

test("answers follow edits to the files", async () => {
  const p = await makeSystem();
  const { use } = await connect(p, ["code"]);
  const following = Object.keys(listCalls("", "")).filter((name) => name !== "git_history");
  for (const word of ["inside", "edited"]) {
    for (const [name, content] of Object.entries(makeFiles("code", word))) p.write(name, content);
    for (const name of following) {
      const [args, expected] = listCalls("", word)[name];
      expect.soft((await use(name, args)).text, name).toContain(expected);
    }
  }
  expect(await use("check_quotes", listCalls("", "inside").check_quotes[0])).toMatchObject({ isError: true });
  rmSync(p.path("code/a.c"));
  p.write("code/new/b.c", "int edited(void) { return 2; }\n");
  expect((await use("find_symbol", { name: "edited" })).text).toMatch(/^new\/b\.c:1/);
});

test("a named config gives its roots and excludes, a key is masked, and long output and bad arguments are explained", async () => {
  const p = await makeSystem();
  p.write("c.toml", 'workspace = { read_roots = ["code"], exclude = ["t.csv"] }');
  p.write("code/key.txt", "sk-0123456789abcdef");
  p.write("code/long.txt", `${"word ".repeat(60)}\n`.repeat(500));
  p.env.OPENAI_API_KEY = "sk-0123456789abcdef";
  const { use } = await connect(p, ["--config", "c.toml"], { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  const read = async (path) => (await use("read_file", { path })).text;
  expect([
    await read("code/r.dat"),
    await read("code/t.csv"),
    await read("other/a.c"),
    await read("code/key.txt"),
  ]).toEqual(["inside", "is excluded", "outside", "[key withheld]"].map((text) => expect.stringContaining(text)));
  const { text } = await use("ripgrep", { pattern: "word" });
  expect([text.length < 21_000, text]).toEqual([true, expect.stringMatching(/narrow/i)]);
  expect(await use("read_file", { file: "a.c" })).toEqual({
    text: expect.stringContaining("Invalid arguments"),
    isError: true,
  });
});

test("it serves one archive alone, ends with its input, and refuses a folder that is not there", async () => {
  const p = await makeSystem();
  const { use } = await connect(p, ["code/a.zip"]);
  expect([
    (await use("read_file", { path: "a.zip!/in.txt" })).text,
    (await use("read_file", { path: "a.c" })).isError,
  ]).toEqual(["1\tinside", true]);
  expect(await p.cli("mcp", "code")).toMatchObject({ code: 0, stdout: "", stderr: "" });
  expect(await p.cli("mcp", "nowhere")).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("nowhere is not a folder"),
  });
  expect(readdirSync(p.dir).toSorted()).toEqual(["code", "other"]);
});
