import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { BIN, launch, project } from "../support/cli.ts";
import { findProgram } from "../support/programs.ts";
import { answered, ANYTHING, cite, projectAnswering } from "./support.ts";

const FILES = { "é.c": "int a;\nfee = -1;\nend();\n" };

const ANSWER = {
  summary: "Two **rules** <img src=x>",
  rules: [
    { name: 'Café; "au" lait', limit: -5, code: "007", evidence: [cite("é.c", "fee = -1;\nend", 2, 3)] },
    { name: "=1+1", limit: 2.5, code: "_x0041_ \uFFFD", evidence: [cite("é.c", "int", 1), cite("é.c", "gone")] },
  ],
  "../up": [{ ok: true }],
};

test("export writes CSV that Excel can open, and Markdown", async () => {
  const p = await answered(ANSWER, FILES);
  const { stderr } = await p.on("export", "--format", "csv", "--output", "out");
  expect(stderr).toContain("Left out 1 field that no table holds: summary.");
  expect(readdirSync(p.path("out"))).toEqual(["_._up.csv", "rules.csv"]);
  expect(p.read("out/rules.csv").split("\r\n")).toEqual([
    '\uFEFF"name","limit","code","path","lines","quote","status"',
    '"Café; ""au"" lait",-5,"007","é.c","lines 2-3","fee = -1;\nend","intact"',
    `"'=1+1",2.5,"_x0041_ \uFFFD","é.c\né.c","line 1\nline 2","int\n\ngone","intact\nchanged"`,
    "",
  ]);
  expect((await p.on("export", "--format", "csv", "--output", "out")).code).toBe(0);

  const { stdout } = await p.on("export", "--format", "md", "--title", "Fees");
  expect(stdout).toMatch(/^# Fees\n\n- \*\*Goal:\*\* List the rules.\n/);
  expect(stdout).toContain("3 citations: 2 intact, 1 changed.");
  expect(stdout).toContain("## summary\n\nTwo **rules** &lt;img src=x>\n");
  expect(stdout).toContain('| Café; "au" lait | -5 | `007` | `é.c` | lines 2-3 | `fee = -1;`<br>`end` | intact |');
});

test("export refuses what it cannot do, and writes nothing then", async () => {
  const p = await answered(ANSWER, { ...FILES, "mine/rules.csv": '\uFEFF"Client"\r\n' });
  const refusals = [
    { flags: ["--format", "csv"], words: "needs --output, with a folder" },
    { flags: ["--format", "csv", "--output", "é.c"], words: "is not a folder" },
    {
      flags: ["--format", "csv", "--output", "mine"],
      words: "mine/rules.csv is there, and is no export of this table",
    },
    { flags: ["--format", "xlsx", "--output", "mine"], words: "is not a file" },
    { flags: ["--output", "a.md", "--transcripts"], words: "only for JSON" },
  ];
  for (const { flags, words } of refusals) {
    expect(await p.on("export", ...flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  }
  expect([readdirSync(p.path("mine")), p.read("mine/rules.csv")]).toEqual([["rules.csv"], '\uFEFF"Client"\r\n']);
});

test("a caveat comes first in each format, and leaves a folder when it no longer holds", async () => {
  const config = `model.name = "scripted"\nspawner.name = "inProcessSpawner"\nrun.goal = "Go."
roles.root = { profile = "Answering", answer = { module = "@ancalagon/contracts", name = "Finding" } }`;
  const evidence = [[], [cite("é.c", "int", 1)]];
  const p = await project({ "ancalagon.toml": config, ...FILES }, () =>
    call("submit_answer", { text: "So.", evidence: evidence.shift() }),
  );
  await p.run();
  expect((await p.on("export", "--format", "md")).stdout).toMatch(/^> \*\*NO EVIDENCE: /);
  await p.on("export", "--format", "csv", "--output", "out");
  expect(p.read("out/ancalagon-caveats.txt")).toMatch(/^NO EVIDENCE: /);

  await p.cli("run", "--run-dir", "later");
  await p.cli("export", "--run-dir", "later", "--format", "csv", "--output", "out");
  expect(readdirSync(p.path("out"))).toEqual(["evidence.csv"]);
  const codes = [["run"], ["run", "--exit-code"], ["later", "--exit-code"]].map((words) =>
    p.cli("diff", "later", ...words),
  );
  expect((await Promise.all(codes)).map(({ code }) => code)).toEqual([0, 1, 0]);
});

test.skipIf(!findProgram("soffice"))(
  "LibreOffice opens the workbook, and finds text, numbers and no formula",
  async () => {
    const long = "word ".repeat(8000);
    const p = await answered({ ...ANSWER, History: [{ long }] }, FILES);
    expect((await p.on("export", "--output", "a.xlsx")).stderr).toBe("Wrote a.xlsx\n");
    // These options write each sheet as UTF-8, with quotes around every cell that is text.
    const filter = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,true,true,false,false,false,-1";
    const profile = `-env:UserInstallation=${pathToFileURL(p.path("profile")).href}`;
    await launch("soffice", [profile, "--headless", "--convert-to", filter, "--outdir", "lo", "a.xlsx"], {
      cwd: p.dir,
      env: p.env,
    }).ended;

    expect(readdirSync(p.path("lo"))).toEqual(["a-.._up.csv", "a-About.csv", "a-History_.csv", "a-rules.csv"]);
    expect(p.read("lo/a-rules.csv")).toBe(
      '"name","limit","code","path","lines","quote","status"\n' +
        '"Café; ""au"" lait",-5,"007","é.c","lines 2-3","fee = -1;\nend","intact"\n' +
        '"=1+1",2.5,"_x0041_ \\ufffd","é.c\né.c","line 1\nline 2","int\n\ngone","intact\nchanged"\n',
    );
    expect(p.read("lo/a-History_.csv")).toBe(
      `"long","long (continued)"\n"${long.slice(0, 32_767)}","${long.slice(32_767)}"\n`,
    );
    expect(p.read("lo/a-About.csv")).toContain('"summary","Two **rules** <img src=x>"');
  },
);

// The `script` of other systems takes other arguments.
test.runIf(process.platform === "linux")("run prints for a person on a terminal, and JSON into a pipe", async () => {
  const answer = { summary: "Two rules.\nancalagon \u001B[2J", count: 2, rules: ANSWER.rules };
  const p = await projectAnswering(answer, FILES);
  const command = `stty cols 60; "${process.execPath}" "${BIN}" run --run-dir run 2>err`;
  const { stdout } = await launch("script", ["-qec", command, "/dev/null"], { cwd: p.dir, env: p.env }).ended;
  expect(stdout.replaceAll("\r\n", "\n").trim().split("\n")).toEqual([
    "summary:",
    "> Two rules.",
    String.raw`> ancalagon \u001b[2J`,
    "",
    "count: 2",
    "",
    "rules (2 records):",
    "# │ name            │ limit │ code",
    '1 │ Café; "au" lait │    -5 │ 007',
    "  é.c:2-3 (intact)",
    "    | fee = -1;",
    "    | end",
    "",
    "2 │ =1+1            │   2.5 │ _x0041_ \uFFFD",
    "  é.c:1 (intact)",
    "    | int",
    "  é.c:2 (changed)",
    "    | gone",
    "",
    "3 citations: 2 intact, 1 changed.",
  ]);
  const [, file] = /The answer is the "value" in (.*)/.exec(p.read("err"));
  expect(JSON.parse(p.read(file)).value).toEqual(answer);
  expect(p.read("err")).toContain("\n  ancalagon report --run-dir run\n");
  expect((await p.on("run")).stdout).toBe(`${JSON.stringify(answer, null, 2)}\n`);
});

test("a long number in an answer file keeps its digits", async () => {
  const config = `model.name = "scripted"\nspawner.name = "inProcessSpawner"\nrun.goal = "Go."
roles.root = { profile = "AnsweringAsFile", answer = { module = "./anything.ts", name = "Anything" } }`;
  const submit = call("submit_answer_as_file", { path: "a.json", status: "complete", summary: "Done." });
  const p = await project(
    { "ancalagon.toml": config, "anything.ts": ANYTHING, "a.json": '{"r":[{"n":12345678901234567891}]}' },
    () => submit,
  );
  await p.run();
  await p.on("export", "--format", "csv", "--output", "out");
  expect(p.read("out/r.csv")).toBe('\uFEFF"n"\r\n"12345678901234567891"\r\n');
  expect((await p.on("export")).stdout).toContain('"n": 12345678901234567891\n');
  p.write("a.json", '{"r":[{"n":12345678901234567892}]}');
  await p.cli("run", "--run-dir", "later");
  const [same, other] = await Promise.all([p.cli("diff", "run", "run"), p.cli("diff", "run", "later")]);
  expect([same.stdout, other.stdout]).toEqual([
    "The answers are the same.\n",
    "changed r[0].n\n  - 12345678901234567891\n  + 12345678901234567892\n1 change.\n",
  ]);
});
