import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { PurePath } from "@ancalagon/fs";
import { createHost, readProject } from "@ancalagon/runtime";
import { afterAll, describe, expect, test } from "vitest";
import { TRAVERSAL_ADD_ON } from "../add-on.ts";
import { checkProgram } from "./check-program.ts";
import { GUIDE } from "./guide.ts";

const base = PurePath.of(fs.mkdtempSync(`${tmpdir()}/check é-`));
afterAll(() => fs.rmSync(base.text, { recursive: true }));

const FILES = {
  "src/a.py": "\uFEFFdef save(x):\r\n    open(x, 'w')\r\n\r\ndef load(x):\r\n    return open(x)\r\n",
  "src/deep/b.py": "def idle():\n    pass",
  "src/record.dat": Buffer.from([0xc8, 0xc9, 0x00, 0xff]),
  "src/.env": "SECRET",
  "outside.txt": "SECRET",
};
for (const [path, content] of Object.entries(FILES)) {
  fs.mkdirSync(dirname(base.join(path).text), { recursive: true });
  fs.writeFileSync(base.join(path).text, content);
}
fs.symlinkSync("../outside.txt", base.join("src/link").text);

/** All that the model would be told. */
function check(source, { input = {}, traversal = {} } = {}) {
  const host = createHost({ workerCommand: [], provider: import.meta.url, env: {}, addOns: [TRAVERSAL_ADD_ON] });
  const config = { roles: { asked: { profile: "Answering" } }, traversal: { role: "asked", ...traversal } };
  const project = readProject(host, { config, base });
  const boundary = { base, readRoots: [base.join("src")], writeRoots: [] };
  return checkProgram(
    project,
    { workspace: { boundary }, signal: new AbortController().signal },
    { source, input },
  ).then(
    ({ forecast, details }) => [forecast, ...details].join("\n"),
    (error) => `${error.name}: ${error.message}`,
  );
}

/** A program whose walk's body starts on line 7. */
const walking = (
  body,
  answer = "v.object({ text: v.string() })",
) => `import { defineTraversal } from "@ancalagon/traversal";
import * as v from "valibot";
export default defineTraversal({
  input: v.object({}), answer: v.unknown(),
  touchpoints: { q: { input: v.object({ n: v.number(), path: v.optional(v.string()) }), answer: ${answer}, instructions: "Say.", show: ({ path }) => (path ? [{ path }] : []) } },
  async walk(input: object, { files, list, read, bytes, outline, search, ask, askAll }) {
    ${body}
  },
});`;

const returned = (told) => JSON.parse(/it returns:\n(.*)/.exec(told)?.[1] ?? JSON.stringify(told));

describe.concurrent("a good program", () => {
  test("is the guide's own example", async () => {
    const told = await check(/import \{ defineTraversal.*\n\}\);/s.exec(GUIDE)[0], { input: { folder: "src" } });
    expect(told).toMatch(/^3 asks \(writes: 3\) in 1 round.*show 6 of 7 lines, in 2 of 2 files/);
    expect(told).toContain("src/a.py, lines 1-2:\n1\tdef save(x):\n2\t    open(x, 'w')\n");
  });

  test("lists, reads and parses the roots", async () => {
    const told = await check(
      walking(`return [await files(), (await list("src")).map((entry) => entry.kind), (await read("src/a.py")).slice(0, 14),
        await read("src/record.dat", { encoding: "cp037", length: 2 }), [...(await bytes("src/record.dat", { offset: 2, length: 9 }))],
        (await search("open($$$)", "src", ["*.py"])).map((match) => [match.start_line, match.text])]`),
    );
    expect(returned(told)).toEqual([
      ["src/a.py", "src/deep/b.py", "src/record.dat"],
      ["file", "folder", "link", "file"],
      "def save(x):\n ",
      "HI",
      [0, 255],
      [
        [2, "open(x, 'w')"],
        [5, "open(x)"],
      ],
    ]);
  });

  test("has asks made together counted as one round, and identical ones as one ask", async () => {
    const told = await check(
      walking(`await Promise.all([1, 2, 1].map(async (n) => {
        if (n === 2) await read("src/a.py");
        await ask("q", { n });
        await askAll("q", [{ n: n * 10 }, { n }]);
      }))`),
    );
    expect(told).toMatch(/^4 asks \(q: 4\) in 2 rounds/);
  });

  test("is warned of a later ask whose lines cannot be shown", async () => {
    const told = await check(walking('await ask("q", { n: 1 }); await ask("q", { n: 2, path: "outside.txt" })'));
    expect(told).toMatch(/1 later ask would go unanswered.*outside.txt is outside/);
  });

  test("has asks that share a task counted as one", async () => {
    const source = walking('await askAll("q", [1, 2, 3, 4, 5].map((n) => ({ n })))').replace(
      "show:",
      "share: 3, show:",
    );
    expect(await check(source, { traversal: { max_asks: 2 } })).toMatch(/^2 asks \(q: 2\) in 1 round/);
  });

  test("is warned of files that it could not read or parse", async () => {
    const told = await check(
      walking(
        'await read("outside.txt").catch(() => ""); await read("src/A.py").catch(() => ""); await outline("src")',
      ),
    );
    expect(told).toContain("would be PARTIAL: 2 paths could not be read");
  });
});

test.concurrent.for([
  ["a syntax error", "const x = ;", /Line 7: SyntaxError.*\n {2}7 \| const x = ;/],
  [
    "a quote that is not in its lines",
    'return [2, 1].map((line) => ({ path: "src/a.py", start_line: line, end_line: line, quote: "def save" }));',
    /Of the 2 quotes that the walk itself returns, 1 did not match:\n- \[0\] \(src.a.py, line 2\).*occurs is line 1/,
  ],
  ["a name declared twice", "let a;\nlet a;", /Line 8: SyntaxError.*'a'/],
  ["a mistake at run time", "\nreturn input.no.such;", /Line 8: TypeError: Cannot read/],
  ["Date.now()", "return Date.now();", /Line 7: Date.now\(\) reads the clock/],
  ["new Date()", "new Date(0);\nreturn new Date();", /Line 8: new Date\(\) reads the clock/],
  ["chance", "return Math.random();", /Line 7: Math.random\(\) is random/],
  [
    "a clock that only a second run finds",
    'await ask("q", { n: new Event("e").timeStamp })',
    /not deterministic.*ask 1 was/,
  ],
  ["a read outside the roots", '\nawait read("outside.txt");', /Line 8: outside.txt is outside the folders/],
  ["a read through a link", 'await bytes("src/link");', /Line 7: src\/link is outside the folders/],
  ["a read of an excluded file", 'await read("src/.env");', /Line 7: src\/.env is excluded/],
  [
    "showing what it may not read",
    'await ask("q", { n: 1, path: "outside.txt" });',
    /cannot be made. outside.txt is outside/,
  ],
  ["an import of Node's own", 'await import("node:fs");', /Line 7: node:fs cannot be imported/],
  [
    "an ask that breaks its contract",
    'await askAll("q", [{ n: "1" }]);',
    /Line 7: .*input of q breaks its contract: n: /,
  ],
  ["an unknown touch point", 'await ask("constructor", {});', /Line 7: .*no touch point constructor, only: q/],
  ["an ask that is not awaited", 'ask("q", { n: 1 });', /1 of its reads and asks not awaited/],
  [
    "no care for an unanswered ask",
    'return (await ask("q", { n: 1 })).answer.text;',
    /Line 7: TypeError.*\n.*\n.*"unanswered"/,
  ],
  ["asks without end", 'for (let n = 0; ; n++) await ask("q", { n });', /at least 21 asks, and the most allowed is 20/],
  ["a wait for nothing", "await new Promise(() => {});", /promise that nothing will ever settle/],
])("%s is refused", async ([, body, fault]) => {
  const told = await check(walking(body), { traversal: { max_asks: 20 } });
  expect(told).toMatch(/^Refusal: The program is refused/);
  expect(told).toMatch(fault);
  expect(told).not.toContain("SECRET");
});

test.concurrent.for([
  [
    walking("", "v.pipe(v.string(), v.check(Boolean))"),
    /Line 3: .*touchpoints.q.answer must say only what JSON Schema can/,
  ],
  [walking("return 1").replace("v.unknown()", "v.string()"), /What walk returned breaks its contract/],
  [
    walking("").replace("v.object({})", "v.object({ folder: v.string() })"),
    /input breaks its contract: folder: required/,
  ],
  [`\nimport fs from "node:fs";\n${walking("")}`, /Line 2: node:fs cannot be imported/],
  [walking("").replace("{ defineTraversal }", "{ defineTraversal, Walk }"), /Line 1: .*'Walk'/],
  [`\`\`\`ts\n${walking("return 1")}\n\`\`\``, /no Markdown fence/],
  ["export const walk = 1;", /export default defineTraversal/],
])("a program of the wrong shape is refused (%#)", async ([source, fault]) => {
  expect(await check(source)).toMatch(fault);
});

test.concurrent.for([
  ["computes", "for (;;);"],
  ["reads", 'for (;;) await read("src/a.py");'],
  ["repeats one ask", 'for (;;) await ask("q", { n: 1 });'],
])("a program that %s for ever is stopped", async ([, body]) => {
  expect(await check(walking(body), { traversal: { timeout_s: 1 } })).toContain(
    "stopped after 1 s (traversal.timeout_s)",
  );
});

test.for([
  ["objects", "const all = []; for (;;) all.push(new Array(1e6).fill(1.5));"],
  ["buffers", "const all = []; for (let n = 0; n < 12; n++) all.push(new Uint8Array(1e8));"],
])("a program that eats memory in %s is stopped", async ([, body]) => {
  expect(await check(walking(body), { traversal: { memory_mb: 64 } })).toContain("more than 64 MiB of memory");
});

test.each(["v.minLength(20)", "v.maxLength(3)", "v.regex(/^[A-Z]{4}$/)"])(
  "an answer with %s may be passed on under the same contract",
  async (rule) => {
    const Text = `v.object({ text: v.pipe(v.string(), ${rule}) })`;
    const source = walking('return (await ask("q", { n: 1 })).answer ?? null;', Text);
    expect(await check(source.replace("answer: v.unknown()", `answer: v.nullable(${Text})`))).toMatch(/^1 ask/);
  },
);
