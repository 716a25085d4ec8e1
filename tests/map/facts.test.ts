import { mkdirSync, readdirSync, symlinkSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { BIN, launch, project } from "../support/cli.ts";
import { fingerprint } from "../support/in-process.ts";

const CODE = { "a.py": "from b import f\nf()\n", "b.py": "def f(): pass\n" };
const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const readMap = (p, folder = "ancalagon-map") => JSON.parse(p.read(`${folder}/map.json`));

test("map accounts for every file of a stranger's folder, and loads and changes nothing in it", async () => {
  const p = await project(
    inFolder("cöde", {
      ...CODE,
      "ancalagon.toml":
        '[workspace]\nexclude = ["a.py"]\n[roles.root]\nprofile = { module = "./evil.mjs", name = "x" }',
      ".gitignore": "\uFEFFbuild/\r\n*.gen.py\r\n",
      "build/out.py": "",
      "x.gen.py": "",
      "sub/.gitignore": "!kept.gen.py\n/here.py",
      "sub/kept.gen.py": Buffer.from("\uFEFFdef g(): pass", "utf16le"),
      "sub/here.py": "",
      "here.py": Buffer.from("def h(): pass\n# caf\xe9\n", "latin1"),
      "vendor/lib.py": "",
      ".env": "KEY=1",
      "broken.py": "x = 1\n$ ?\n",
      "binary.py": "\0",
      "huge.py": "",
    }),
  );
  truncateSync(p.path("cöde/huge.py"), 17 * 2 ** 20);
  symlinkSync("/etc", p.path("cöde/link"));
  const before = fingerprint(p.path("cöde/sub"));
  const names = readdirSync(p.path("cöde"));
  const { code, stdout } = await p.cli("map", "cöde", "--exclude", "vendor");

  expect(code).toBe(0);
  expect(stdout.split("\n")).toEqual([
    "Mapped 5 files, 8 lines",
    "  python: 5 files, 8 lines",
    "4 symbols: 3 function, 1 variable",
    "3 references: 3 resolved, 0 possible, 0 external, 0 unresolved",
    "Left out:",
    "  1 line of 1 file not understood (the parser met syntax errors): broken.py:2",
    "  1 line of 1 file not understood (it is not valid utf-8): here.py:2",
    "  1 file skipped (binary, or in another `encoding`): binary.py",
    "  1 file skipped (larger than 16 MiB): huge.py",
    "  3 files skipped (no parser): no extension (2), .toml (1)",
    "  2 files and 1 folder listed in .gitignore: build/, sub/here.py, x.gen.py",
    "  1 file and 1 folder excluded: .env, vendor/",
    "  1 file passed over (links, node_modules and the like): link",
    "Open ancalagon-map/index.html. Beside it are map.json, map.xlsx, overview.md and the CSV files.",
    "",
  ]);
  const map = readMap(p);
  expect(map).toMatchObject({ format: 2, left_out: { excluded: [".env", "vendor/"] } });
  expect(map.references.at(-1)).toMatchObject({ kind: "call", from: "a.py", to: ["b.py#f"], status: "resolved" });
  expect([readdirSync(p.path("cöde")), fingerprint(p.path("cöde/sub"))]).toEqual([names, before]);
});

test("mapping the current folder again gives the same map, and the cache is only a convenience", async () => {
  const p = await project(CODE);
  await p.cli("map", "--output", "earlier");
  const { json } = await launch(process.execPath, [BIN, "map", "--json"], {
    cwd: p.dir,
    env: { ...p.env, XDG_CACHE_HOME: "/dev/null" },
  }).ended;
  expect(json).toMatchObject({ languages: [{ language: "python", files: 2 }], skipped: [] });
  await p.cli("map");
  expect(p.read("ancalagon-map/map.json")).toBe(p.read("earlier/map.json"));
});

test("map takes a named config's exclude and line rules, and its paths still start at the folder", async () => {
  const config = `workspace.exclude = ["src/old"]
    [line_rules.job]
    extensions = [".job"]
    symbols = [{ kind = "step", pattern = 'STEP (?<name>\\w+)' }]
    references = [{ kind = "run", pattern = 'RUN (?<name>\\w+)' }]`;
  const p = await project({ "c.toml": config, "src/a.job": "STEP A\nRUN B\nSTEP B", "src/old/b.job": "STEP C" });
  await p.cli("map", "src", "--config", "c.toml");
  expect(readMap(p)).toMatchObject({
    files: [{ path: "a.job", language: "job", status: "parsed" }],
    references: [{ kind: "run", from: "a.job#A", status: "possible", to: ["a.job#B"] }],
  });
});

test("map refuses to write over what is not its own, through a link, or into the folder from inside it", async () => {
  const p = await project({ ...CODE, "out/map.json": '{"mine": true}' });
  mkdirSync(p.path("sub"));
  symlinkSync("out", p.path("ancalagon-map"));
  const fromInside = launch(process.execPath, [BIN, "map", ".."], { cwd: p.path("sub"), env: p.env }).ended;
  const results = await Promise.all([p.cli("map", "--output", "out"), p.cli("map"), fromInside, p.cli("map", "a.py")]);
  expect(results.map(({ code, stderr }) => `${code} ${stderr.split(". Name")[0].trim()}`)).toEqual([
    "2 out/map.json exists, and `ancalagon map` did not write it",
    "2 ancalagon-map is not a folder",
    "2 The map would go to ./ancalagon-map, which is inside the folder to be mapped",
    "2 a.py is not a folder, or a file that has a view.",
  ]);
  expect(p.read("out/map.json")).toBe('{"mine": true}');
});
