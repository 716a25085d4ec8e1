import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";

const FILES = {
  "enums.ts": `enum Level { Low = 1, High }
    const enum Side { Left = "left" }
    namespace Space { export const far = 9 }
    class Box { constructor(readonly size: number) {} }
    export const value = [Level.High, Side.Left, Space.far, new Box(3).size];`,
  "lib/parts.ts": "export interface SchemaShape { sides: number }\nexport const sides = 4;",
  "lib/index.ts": 'export * from "./parts";',
  "bare.ts": 'import { sides } from "./lib/parts"; export const value = sides;',
  "as-js.ts": 'import { sides } from "./lib/parts.js"; export const value = sides;',
  "folder.ts": 'import { sides } from "./lib"; export const value = sides;',
  "types.ts": 'import { SchemaShape, sides } from "./lib/parts.ts"; export const value: SchemaShape = { sides };',
  "only-types.ts": 'import { Gone } from "not-installed"; export const value: Gone = 1;',
  "re-export.ts":
    'import { SchemaShape, sides } from "./lib/parts"; export type { SchemaShape }; export { sides as value };',
  "data.json": '{ "n": 5 }',
  "json.ts": 'import data from "./data.json"; export const value = data.n;',
  "old.cjs": "exports.value = 6;",
  "uses-cjs.ts": 'export { value } from "./old.cjs";',
  "provided.ts": 'import * as v from "valibot"; export const value = v.parse(v.number(), 7);',
  "windows.ts": "\uFEFFexport const value: string = `a`;\r\n",
  "node_modules/theirs/package.json": '{ "name": "theirs", "version": "1.2.3", "exports": "./main.ts" }',
  "node_modules/theirs/main.ts": "export const value: number = 8;",
  "broken.ts": "export const value = ;",
  "throws.ts": 'throw new Error("no licence server");',
  "stuck.ts": "export const value = await new Promise(() => {});",
  "barrel.ts": 'export { SchemaShape, sides as value } from "./lib/parts";',
  "misnamed.ts": "export const valve = 1;",
};

const LOADS = {
  "./enums.ts": [2, "left", 9, 3],
  "./bare.ts": 4,
  "./as-js.ts": 4,
  "./folder.ts": 4,
  "./types.ts": { sides: 4 },
  "./only-types.ts": 1,
  "./re-export.ts": 4,
  "./json.ts": 5,
  "./uses-cjs.ts": 6,
  "./provided.ts": 7,
  "windows.ts": "a",
  theirs: 8,
};

const FAULTS = {
  "./broken.ts": /broken\.ts:1/,
  "./throws.ts": /no licence server/,
  "./stuck.ts": /nothing will ever settle/,
  "./misnamed.ts": /Did you mean valve/,
  "./barrel.ts": /export type \{ SchemaShape \}/,
  "./absent.ts": /Paths start at the config's folder/,
};

/** Module hooks do not work inside vitest, so the built package loads them all in a process of its own. */
const LOADER = `
import { openModules } from "@ancalagon/config";
import { DISK, PurePath } from "@ancalagon/fs";
const [base, host, ...names] = process.argv.slice(1);
const modules = openModules(DISK, PurePath.of(base), host);
const loaded = {};
for (const module of names) loaded[module] = await modules.load({ module, name: "value" });
console.log(JSON.stringify({ loaded, sources: modules.sources().map(({ name, version }) => [name, version]) }));`;

describe.for([
  ["no package.json", {}],
  ["a CommonJS package.json", { "package.json": '{ "type": "commonjs" }' }],
])("in a folder with %s", ([, more]) => {
  const dir = mkdtempSync(join(tmpdir(), "users' #code é-"));
  afterAll(() => rmSync(dir, { recursive: true }));
  for (const [name, text] of Object.entries({ ...FILES, ...more })) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  const host = new URL("../../../apps/worker/dist/index.js", import.meta.url).href;
  const args = ["--input-type=module", "-e", LOADER, dir, host, ...Object.keys({ ...LOADS, ...FAULTS })];
  const { loaded, sources } = JSON.parse(String(execFileSync(process.execPath, args, { cwd: import.meta.dirname })));

  test.for(Object.entries(LOADS))("%s loads", ([module, value]) => {
    expect(loaded[module]).toEqual({ kind: "loaded", value });
  });

  test.for(Object.entries(FAULTS))("%s is refused with its cause", ([module, cause]) => {
    expect(loaded[module]).toEqual({ kind: "fault", message: expect.stringMatching(cause) });
  });

  test("what a module imports is pinned with it, and a package by its version", () => {
    expect(Object.fromEntries(sources)).toMatchObject({ "./lib/parts.ts": null, "./data.json": null, theirs: "1.2.3" });
  });
});
