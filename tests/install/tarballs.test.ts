import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { filterProblems } from "@arethetypeswrong/core/problems";
import { publint } from "publint";
import { expect, test } from "vitest";
import { PACKAGES } from "../../scripts/packages.mjs";
import { tarballOf } from "./machine.ts";

const manifests = PACKAGES.map(({ manifest }) => manifest);
const bytesOf = (name) => new Uint8Array(readFileSync(tarballOf(name)));

test.for(manifests)("$name passes publint, and has its README and licence", async ({ name }) => {
  const { messages } = await publint({ pack: { tarball: bytesOf(name).buffer }, level: "warning" });
  expect(messages).toEqual([]);
  const files = String(execFileSync("tar", ["-tzf", tarballOf(name)])).split("\n");
  expect(files).toEqual(expect.arrayContaining(["package/README.md", "package/LICENSE"]));
});

test.for(manifests.filter(({ exports }) => exports))("$name passes are-the-types-wrong", async ({ name, exports }) => {
  // An export that is a bare path is a program to start, and has nothing to import.
  const entrypoints = Object.keys(exports).filter((key) => typeof exports[key] !== "string");
  const analysis = await checkPackage(createPackageFromTarballData(bytesOf(name)), { entrypoints });
  expect(analysis.types).toEqual({ kind: "included" });
  for (const resolutionKind of ["node16-esm", "bundler"])
    expect(filterProblems(analysis, { resolutionKind })).toEqual([]);
});

test.for([
  ["@ancalagon/cli", /## openai [^#]+Apache License/],

  ["@ancalagon/traversal", /## valibot [^#]+MIT License/],
])("%s carries the licence of what it bundles", ([name, licence]) => {
  expect(String(execFileSync("tar", ["-xzOf", tarballOf(name), "package/dist/THIRD-PARTY.md"]))).toMatch(licence);
});
