// How a page's blocks are checked:
//   ```ts       type-checked as a module, against the built packages
//   ```ts run   also run; a ```text block next after it is what it must print
//   ```toml     has only keys and values that ancalagon.toml allows, though it may leave keys out
//   A first line such as `// contracts.ts` names the block, so that others on its page can import it. When that is a
//   path in this repository, the block must instead be a passage of that file.
//   `ancalagon …`, in a ```sh block or in backticks, uses only real commands and flags.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseConfig, readToml } from "@ancalagon/config";
import { DISK, PurePath } from "@ancalagon/fs";
import { collectTables } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { afterAll, expect, test } from "vitest";
import { program } from "../apps/cli/src/cli.ts";
import { PACKAGES } from "../scripts/packages.mjs";
import { launch, REPOSITORY } from "./support/cli.ts";
import { PAGES } from "./support/markdown.ts";

const scratch = mkdtempSync(join(tmpdir(), "ancalagon-docs-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function at(...parts) {
  const path = join(scratch, ...parts);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

for (const { dir, manifest } of PACKAGES) symlinkSync(dir, at("node_modules", manifest.name));
for (const name of ["valibot", "vitest", "@types/node"]) {
  symlinkSync(join(REPOSITORY, "node_modules", name), at("node_modules", name));
}
for (const name of ["arktype", "zod"])
  symlinkSync(join(REPOSITORY, "tests/node_modules", name), at("node_modules", name));
writeFileSync(at("package.json"), '{ "type": "module" }');

const blocks = PAGES.flatMap((page) =>
  page.blocks.map((block, index) => {
    const path = at("pages", page.name, block.file ?? `line-${block.line}.${block.language}`);
    if (!block.isExcerpt) writeFileSync(path, block.code);
    return { ...block, path, next: page.blocks[index + 1] };
  }),
);
const written = (language) => blocks.filter((block) => block.language === language && !block.isExcerpt);

test("TypeScript blocks type-check", () => {
  const compilerOptions = { module: "nodenext", types: ["node"], strict: true, skipLibCheck: true };
  const files = written("ts").map(({ path }) => path);
  writeFileSync(at("tsconfig.json"), JSON.stringify({ compilerOptions, files }));
  const tsc = join(REPOSITORY, "node_modules/.bin/tsc");
  const { stdout, status } = spawnSync(tsc, ["--noEmit", "--allowImportingTsExtensions"], { cwd: scratch });
  expect(String(stdout)).toBe("");
  expect(status).toBe(0);
});

test.for(written("ts").filter(({ flags }) => flags === "run"))("$where runs", async ({ path, next }) => {
  const { code, stdout, stderr } = await launch(process.execPath, [path], { cwd: dirname(path) }).ended;
  expect(code, stderr).toBe(0);
  if (next?.language === "text") expect(stdout).toBe(next.code);
});

test.for(written("toml"))("$where fits ancalagon.toml", ({ path, where }) => {
  const { faults } = parseConfig(readToml(DISK, PurePath.of(path), where), collectTables(HOST));
  expect(faults.filter(({ message }) => !message.startsWith("missing"))).toEqual([]);
});

test.for(blocks.filter(({ isExcerpt }) => isExcerpt))("$where is a passage of $file", ({ file, code }) => {
  const flush = (text) => text.replaceAll(/^ +/gm, "");
  expect(flush(readFileSync(join(REPOSITORY, file), "utf8"))).toContain(flush(code.slice(code.indexOf("\n") + 1)));
});

/** The words after each `ancalagon` that stands where a command does, without quoted text, pipes and comments. */
function invocationsIn(line) {
  const bare = line.replaceAll(/"[^"]*"|'[^']*'/g, "TEXT").replace(/(^|\s)#.*/, "");
  const command = /(?:^\s*(?:\$ |\w+=\S* )*|[|&;(] *|(?:npx|dlx|pnpm|exec) )(?:ancalagon|@ancalagon\/cli) ([^|&;>)]+)/g;
  return [...bare.matchAll(command)].map(({ 1: rest }) => rest.split(/[\s[\]]+/).filter(Boolean));
}

function unknownIn(words, command = program) {
  const [first = "", ...rest] = words;
  const inner = command.commands.find((candidate) => candidate.name() === first);
  if (inner) return unknownIn(rest, inner);
  if (command === program && /^[a-z]/.test(first) && first !== "help") return [first];
  const flags = ["--help", ...command.options.map(({ long }) => long)];
  return words.filter((word) => /^--\w/.test(word) && !flags.includes(word.split("=")[0]));
}

test.for(PAGES)("$name uses only real commands and flags", ({ prose, blocks: own }) => {
  const shell = own.filter(({ language }) => ["sh", "bash", "console"].includes(language));
  const lines = [
    ...shell.flatMap(({ code }) => code.replaceAll("\\\n", " ").split("\n")),
    ...[...prose.matchAll(/`([^`]+)`/g)].map(({ 1: span }) => span.replaceAll("\n", " ")),
  ];
  const faults = lines.flatMap((line) =>
    invocationsIn(line).flatMap((words) => unknownIn(words).map((word) => `${word} in: ${line}`)),
  );
  expect(faults).toEqual([]);
});
