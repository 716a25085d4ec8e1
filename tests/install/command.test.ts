import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, inject, test } from "vitest";
import { makeDatabase, makeDocx, makeJar, makePdf, makeTar, makeZip } from "../../packages/views/test/samples.ts";
import { REPOSITORY } from "../support/cli.ts";
import { PNPM, tarballOf } from "./machine.ts";
import { doJob, elsewhere, withJob } from "./user.ts";

const INSTALLED = ["node_modules/.bin/ancalagon"];

test("pnpm dlx runs a job from a registry, in a folder with no node_modules", async () => {
  const p = await withJob();
  const dlx = [...PNPM, `--config.@ancalagon:registry=${inject("registry")}`, "dlx", "@ancalagon/cli"];
  const { stderr } = await doJob(p, dlx);
  expect(stderr).not.toMatch(/build scripts|approve-builds/i);
  expect(p.exists("node_modules")).toBe(false);
});

test("the command's tarball is enough for npm, and nothing in it has an install script", async () => {
  const p = await withJob({ ".npmrc": "", "package.json": "{}" });
  await p.must(["npm", "install", tarballOf("@ancalagon/cli")]);
  const installed = Object.entries(JSON.parse(p.read("package-lock.json")).packages);
  expect(installed.filter(([, { hasInstallScript }]) => hasInstallScript)).toEqual([]);
  await doJob(p, INSTALLED);
  await p.must([...INSTALLED, "report", "--run-dir", "run", "--output", "report.html"]);
  expect(p.read("report.html")).toContain("Read the lock.");

  const database = makeDatabase("CREATE TABLE a (b)");
  const documents = { "a.pdf": makePdf(["a"]), "a.docx": makeDocx("<w:p/>"), "a.min.js": "a()", "a.db": database };
  const archives = { "a.jar": makeJar(), "a.tgz": gzipSync(await makeTar({ name: "a" })) };
  p.write("all.zip", makeZip({ ...documents, ...archives, env: readFileSync("/usr/bin/env") }));
  const { languages, left_out } = JSON.parse((await p.must([...INSTALLED, "map", "all.zip", "--json"])).stdout);
  expect(languages.map(({ language }) => language).toSorted()).toEqual(["disassembly", "java", "javascript"]);
  expect(left_out.not_derived).toEqual([]);
  const files = readdirSync(p.path("node_modules"), { recursive: true });
  expect(files.reduce((sum, name) => sum + lstatSync(p.path("node_modules", name)).size, 0)).toBeLessThan(120e6);
});

test("a profile and a spawner work as installed packages, named in the config", async () => {
  const p = await elsewhere({ "package.json": "{}" });
  const examples = ["profile-package", "spawner-package"];
  for (const name of examples) {
    await p.must([...PNPM, "pack", "--out", p.path(`${name}.tgz`)], join(REPOSITORY, "examples", name));
  }
  await p.must(["npm", "install", "@ancalagon/cli", ...examples.map((name) => `./${name}.tgz`)]);
  const borrow = (name, ...files) =>
    files.forEach((file) => p.write(file, readFileSync(join(REPOSITORY, "examples", name, file))));
  const common = ["ancalagon.toml", "recording/tasks/root/transcript.jsonl"];

  borrow("profile-package", ...common, "service.ini");
  expect((await p.must([...INSTALLED, "run"])).stdout).toContain("8443");

  borrow("spawner-package", ...common, "demo.sh", "reply.sh");
  await p.must(["npx", "-c", "sh demo.sh --run-dir run"]);
  expect(p.results().join("\n")).toContain("it wraps at 9999");

  p.write("wrong.ts", "export class HalfMade { offers() { return []; } }");
  p.write(
    "ancalagon.toml",
    p.read("ancalagon.toml").replace('"Answering"', '{ module = "./wrong.ts", name = "HalfMade" }'),
  );
  const refused = await p.attempt([...INSTALLED, "run"]);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("HalfMade is not a profile") });
});
